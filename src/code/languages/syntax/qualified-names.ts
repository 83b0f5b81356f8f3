import type { Node } from "web-tree-sitter";

/** Names joined by a separator, such as `a.b.c`. It starts with one in `call().b`. */
export interface QualifiedName {
  name: string;
  start: number;
  end: number;
}

/** Joins a node's identifiers where only `separator` stands between them. */
export function qualifiedNames(
  text: string,
  node: Node,
  identifiers: string[],
  separator: string,
): QualifiedName[] {
  const names: QualifiedName[] = [];
  for (const { startIndex, endIndex: end } of node.descendantsOfType(identifiers)) {
    // Two dots or more are a range or a spread.
    const isQualified = text.endsWith(separator, startIndex) && !text.endsWith("..", startIndex);
    const start = isQualified ? startIndex - separator.length : startIndex;
    const last = names.at(-1);
    if (isQualified && last?.end === start) {
      last.name += text.slice(start, end);
      last.end = end;
    } else names.push({ name: text.slice(start, end), start, end });
  }
  return names;
}

/** Leaves out the names that stand in any of these nodes. Both lists are in the file's order. */
export function outside(nodes: readonly Node[], names: readonly QualifiedName[]): QualifiedName[] {
  let at = 0;
  return names.filter(({ start }) => {
    while (at < nodes.length && nodes[at]!.endIndex <= start) at++;
    return at === nodes.length || start < nodes[at]!.startIndex;
  });
}
