import { definitionExtents, type Extent } from "../code/languages/extent.ts";
import { hitsIn, total, type Worth } from "../find/lines.ts";
import { lineWeight } from "../find/spans.ts";

/** A part of a file that bears on an intent, as line numbers. */
export interface Passage {
  /** The whole definition, if it is of a size to show. Else the same as `core`. */
  whole: number[];
  /** The matching line with a few on each side, under the heads of the definitions around it. */
  core: number[];
  score: number;
}

const MAX_WHOLE_LINES = 90;
const MAX_PASSAGES = 30;
const [LINES_BEFORE, LINES_AFTER] = [4, 7];

/** A file's passages, best first. One that repeats the terms of a better one counts for less. */
export function passagesIn(path: string, lines: readonly string[], worth: Worth): Passage[] {
  const extents = definitionExtents(path, lines);
  const hits = lines.map((line) => hitsIn(line, worth));
  const scores = hits.map((found, at) => total(found, worth) * lineWeight(lines[at]!));
  const bestFirst = range(1, lines.length)
    .filter((line) => scores[line - 1]! > 0)
    .toSorted((a, b) => scores[b - 1]! - scores[a - 1]!);

  const passages: Passage[] = [];
  const covered = new Set<number>();
  for (const line of bestFirst) {
    if (covered.has(line)) continue;
    const around = extents.filter(({ start, end }) => start <= line && line <= end);
    const near = range(
      Math.max(1, line - LINES_BEFORE),
      Math.min(lines.length, line + LINES_AFTER),
    );
    const core = [...around.map(({ head }) => head), ...near];
    const definition = around.findLast(isWorthShowing);
    const whole = definition
      ? [...around.map(({ head }) => head), ...range(definition.start, definition.end)]
      : core;

    const nearby = new Set(near.flatMap((other) => [...hits[other - 1]!]));
    passages.push({
      whole,
      core,
      score: scores[line - 1]! + (total(nearby, worth) * lineWeight(lines[line - 1]!)) / 2,
    });
    for (const shown of whole) covered.add(shown);
    if (passages.length === MAX_PASSAGES) break;
  }
  return passages.toSorted((a, b) => b.score - a.score);
}

function isWorthShowing({ start, end }: Extent): boolean {
  return end > start && end - start < MAX_WHOLE_LINES;
}

export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at);
}
