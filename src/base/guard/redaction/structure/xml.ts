import { matchesOf } from "../scanning.ts";
import { addEntry, entriesOf, type Entry } from "./entry.ts";

/** A tag, without its namespace, and the text that follows it. */
const TAG =
  /<(\/?)(?:[\w-]{1,40}:)?([A-Za-z][\w.-]{0,80})(?![\w.-])([^<>]*)>\s*(?:<!\[CDATA\[)?([^<]*)/dg;
const ATTRIBUTE = /(?<![\w.-])([\w.-]{1,80}) ?= ?(?:"([^"]*)"|'([^']*)')/dg;
/** HTML leaves elements unclosed, so an end tag may belong to one a few levels up. */
const MAX_UNCLOSED = 8;

/** An element's attributes and the elements inside it are all its children. */
export function readXml(text: string): Entry {
  const root = addEntry(undefined);
  let parent = root;
  for (const tag of matchesOf(TAG, text)) {
    const [, slash, name = "", attributes = "", content = ""] = tag;
    if (slash) {
      parent = parentAfterClosing(parent, name);
      continue;
    }
    const element = addEntry(parent, name);
    const offset = tag.indices![3]![0];
    for (const attribute of matchesOf(ATTRIBUTE, attributes)) {
      const [start, end] = attribute.indices!.findLast(Boolean)!;
      addEntry(element, attribute[1], { start: offset + start, end: offset + end });
    }
    if (attributes.endsWith("/")) continue;

    const start = tag.indices![4]![0];
    const { length } = content.trimEnd().replace(/\]\]>$/, "");
    if (length > 0) element.value = { start, end: start + length };
    parent = element;
  }
  for (const dict of entriesOf(root).filter(({ name }) => name === "dict")) nameByKeys(dict, text);
  return root;
}

function parentAfterClosing(innermost: Entry, name: string): Entry {
  let entry = innermost;
  for (let level = 0; entry.parent && level < MAX_UNCLOSED; level++, entry = entry.parent)
    if (entry.name === name) return entry.parent;
  return innermost;
}

/** In a property list, each `<key>` names the element after it. */
function nameByKeys(dict: Entry, text: string): void {
  let key: Entry["value"];
  dict.children = dict.children.filter((child) => {
    const isKey = child.name === "key";
    if (key) child.name = text.slice(key.start, key.end);
    key = isKey ? child.value : undefined;
    return !isKey;
  });
}
