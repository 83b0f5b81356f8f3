// The tree that each reader in this folder builds. The readers are not parsers: they also take
// templates, broken files and code quoted in prose, which a real parser would refuse.

import type { Span } from "../scanning.ts";

/** A key, an element, an attribute or a list's item, with its literal value or what it contains. */
export interface Entry {
  /** Empty for an item of a list, and for a whole document. */
  name: string;
  value?: Span;
  parent?: Entry;
  children: Entry[];
}

export function addEntry(parent: Entry | undefined, name = "", value?: Span): Entry {
  const entry: Entry = { name, value, parent, children: [] };
  parent?.children.push(entry);
  return entry;
}

/** Parents come before their children. Not recursive, as a file can nest deeper than the stack. */
export function entriesOf(root: Entry): Entry[] {
  const entries = [root];
  for (const entry of entries) for (const child of entry.children) entries.push(child);
  return entries;
}

/** Whether an entry with that name is at most `levels` above. */
export function isUnder(name: string, entry: Entry, levels = 4): boolean {
  const { parent } = entry;
  return (
    levels > 0 &&
    parent !== undefined &&
    (parent.name === name || isUnder(name, parent, levels - 1))
  );
}

export function valueOf({ value }: Entry, text: string): string {
  return value ? text.slice(value.start, value.end) : "";
}

const SCALAR =
  /^(?:[&!][\w!-]{1,40} +)?(?:"((?:[^"\\]+|\\.?)*)|'((?:[^']+|'')*)|`([^`]*)|((?:\S+|[ \t]+(?=[^\s#]))*))/d;

/** A setting's value, which is the rest of its line without quotes, anchor, tag or comment. */
export function scalarIn(rest: string, offset: number): Span | undefined {
  const [start = 0, end = 0] = SCALAR.exec(rest)?.indices?.findLast(Boolean) ?? [];
  const isAbsent = start === end || /^(?:#|[&*][\w-]+$|![A-Za-z])/.test(rest);
  return isAbsent ? undefined : { start: offset + start, end: offset + end };
}
