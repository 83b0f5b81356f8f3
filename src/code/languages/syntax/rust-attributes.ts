import type { Node } from "web-tree-sitter";
import type { Source } from "../language.ts";

export type AttributesOf = (item: Node) => readonly string[];

const GAP = /(?:\s|\/\/[^\n]*){0,1000}/y;

/** An item's attributes are its siblings, and asking the tree for those takes time by the file's size. */
export function attributesIn({ text, root }: Source): AttributesOf {
  const before = new Map<number, string[]>();
  for (const attribute of root.descendantsOfType("attribute_item")) {
    const run = before.get(attribute.startIndex) ?? [];
    run.push(attribute.text);
    GAP.lastIndex = attribute.endIndex;
    before.set(attribute.endIndex + GAP.exec(text)![0].length, run);
  }
  return (item) => before.get(item.startIndex) ?? [];
}
