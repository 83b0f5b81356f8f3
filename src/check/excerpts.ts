import { numberedLine, quotedPath } from "../base/guard/quoting.ts";
import { counted } from "../base/text/phrases.ts";
import type { Worth } from "../find/lines.ts";
import type { Budget } from "./choose.ts";
import { type Passage, passagesIn, range } from "./passages.ts";

export interface FileToRead {
  path: string;
  lines: string[];
  /** A person or the model asked for it. The others only fill the places left. */
  isChosen: boolean;
}

interface Excerpt extends FileToRead {
  passages: Passage[];
  shown: Set<number>;
  tokensOf: Map<number, number>;
}

const HEADING_TOKENS = 40;
const GAP_TOKENS = 6;
const OPENING_LINES = 40;
/** Cutting a file this short saves little, and leaves a reader wondering what was cut. */
const SHORT_FILE_LINES = 130;
const FILLER_WEIGHT = 0.4;

/** Cuts files to the passages that matter, within the budget. A file that got no room is left out. */
export function excerptsOf(
  files: FileToRead[],
  worth: Worth,
  { tokens, countTokens }: Budget,
): { path: string; text: string }[] {
  const excerpts = files.map((file): Excerpt => ({
    ...file,
    passages: passagesIn(file.path, file.lines, worth),
    shown: new Set(),
    tokensOf: new Map(),
  }));
  let room = tokens - HEADING_TOKENS * files.length;

  /** Shows the lines if they cost no more than `limit`. */
  function show({ lines, shown, tokensOf }: Excerpt, numbers: number[], limit = room): boolean {
    const fresh = new Set(numbers.filter((line) => !shown.has(line)));
    let cost = 0;
    for (const line of fresh) {
      if (!tokensOf.has(line))
        tokensOf.set(line, countTokens(`${numberedLine(line, lines[line - 1]!)}\n`));
      cost += tokensOf.get(line)! + (fresh.has(line - 1) ? 0 : GAP_TOKENS);
      if (cost > Math.min(limit, room)) return false;
    }
    for (const line of fresh) shown.add(line);
    room -= cost;
    return true;
  }

  function showPassage(excerpt: Excerpt, { whole, core }: Passage, limit: number): boolean {
    return show(excerpt, whole, limit) || show(excerpt, core, limit);
  }

  const everyLine = ({ lines }: Excerpt): number[] => range(1, lines.length);
  const share = room / Math.max(files.length, 4);
  const chosen = excerpts.filter(({ isChosen }) => isChosen);

  // First, something of every file: its best passage, or its opening if nothing in it matches.
  for (const excerpt of excerpts) {
    const [first] = excerpt.passages;
    if (first && showPassage(excerpt, first, share)) continue;
    const fallback = first?.core ?? everyLine(excerpt).slice(0, OPENING_LINES);
    for (let count = fallback.length; count > 0 && !show(excerpt, fallback.slice(0, count), share);)
      count >>= 1;
  }
  for (const excerpt of chosen)
    if (excerpt.lines.length <= SHORT_FILE_LINES) show(excerpt, everyLine(excerpt), share);
  for (const { excerpt, passage } of byWorth(excerpts)) showPassage(excerpt, passage, share);
  for (const excerpt of chosen) show(excerpt, everyLine(excerpt));

  return excerpts
    .filter(({ shown }) => shown.size > 0)
    .map((excerpt) => ({ path: excerpt.path, text: render(excerpt) }));
}

/** All passages, best first. Each further one of a file counts for less, so none takes the lot. */
function byWorth(excerpts: Excerpt[]): { excerpt: Excerpt; passage: Passage }[] {
  const all = excerpts.flatMap((excerpt, place) =>
    excerpt.passages.map((passage, nth) => {
      const weight = (excerpt.isChosen ? 1 : FILLER_WEIGHT) / (1 + place / 16) / (1 + nth / 6);
      return { excerpt, passage, value: passage.score * weight };
    }),
  );
  const floor = Math.max(...all.map(({ value }) => value)) / 20;
  return all.filter(({ value }) => value >= floor).toSorted((a, b) => b.value - a.value);
}

function render({ path, lines, shown }: Excerpt): string {
  const body = [...shown]
    .toSorted((a, b) => a - b)
    .flatMap((line) => {
      const text = numberedLine(line, lines[line - 1]!);
      return line === 1 || shown.has(line - 1) ? [text] : ["…", text];
    });
  const extent =
    shown.size === lines.length ? "whole" : `${shown.size} of ${counted(lines.length, "line")}`;
  return [
    `## ${quotedPath(path)} (${extent})`,
    ...body,
    ...(shown.has(lines.length) ? [] : ["…"]),
  ].join("\n");
}
