import { shortened } from "../../../base/text/phrases.ts";

const MAX_DOC_LENGTH = 160;
const MAX_COMMENT_LINES = 200;

const ATTRIBUTE = /^\s*(?:#\[|@\w)/;
const BLOCK_END = /\*\/\s*$/;
const MARKERS = /^\s*(?:\/\*+!?|\/\/+|\*+(?!\/)|#+)|\*+\/\s*$|<\/?summary>/g;
const FOR_TOOLS =
  /^(?:@|<\w|go:|(?:es|ox)lint|prettier-|biome-|rubocop:|nolint|noqa|TODO|FIXME|Copyright|SPDX)/;

/** The first line of the comment that stands right above `row`, attributes aside. */
export function commentAbove(
  lines: readonly string[],
  row: number,
  lineComment: string,
): string | undefined {
  let end = row;
  while (end > 0 && row - end < MAX_COMMENT_LINES && ATTRIBUTE.test(lines[end - 1]!)) end--;
  const above = lines.slice(Math.max(0, end - MAX_COMMENT_LINES), end);

  const isBlock = BLOCK_END.test(above.at(-1) ?? "");
  const start = isBlock
    ? above.findLastIndex((line) => line.includes("/*"))
    : above.findLastIndex((line) => !line.trimStart().startsWith(lineComment)) + 1;
  if (isBlock && !above[start]?.trimStart().startsWith("/*")) return undefined;
  return firstLineOf(above.slice(start).map((line) => line.slice(0, 1000).replaceAll(MARKERS, "")));
}

/** The first line that says something to a person. */
export function firstLineOf(lines: readonly string[]): string | undefined {
  const first = lines.map((line) => line.trim()).find((line) => /\p{L}/u.test(line));
  return first === undefined || FOR_TOOLS.test(first)
    ? undefined
    : shortened(first, MAX_DOC_LENGTH);
}
