import type { Node } from "web-tree-sitter";

export function fieldText(node: Node, field: string): string {
  return node.childForFieldName(field)?.text ?? "";
}

export function childOfType(node: Node, ...types: string[]): Node | undefined {
  return node.namedChildren.find(({ type }) => types.includes(type));
}

export function unquoted(literal: string): string {
  return literal.slice(1, -1);
}
