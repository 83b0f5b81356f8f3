import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { z } from "zod";

/**
 * `answer` is a real commit. For `reverted` and `removed` it must be named, and for `back` it must
 * not, as its work has since been undone. For `precedent` it is the change that the intent asks for.
 */
const HistoryLine = z.object({
  repo: z.string(),
  commit: z.string(),
  intent: z.string(),
  kind: z.enum(["reverted", "removed", "back", "precedent"]),
  answer: z.string(),
});

/** A feature case of the search's benchmark, whose `id` ends with the real commit. */
const FeatureLine = HistoryLine.omit({ kind: true, answer: true })
  .extend({ id: z.string().regex(/-[0-9a-f]{7,}$/) })
  .transform(({ id, ...rest }) => ({
    ...rest,
    kind: HistoryLine.shape.kind.enum.precedent,
    answer: id.slice(id.lastIndexOf("-") + 1),
  }));

export interface Case extends z.infer<typeof HistoryLine> {
  /** The case file's name. */
  set: string;
}

export function readCases(file: string): Case[] {
  return readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => line.trim() !== "")
    .map((line) => ({
      ...z.union([HistoryLine, FeatureLine]).parse(JSON.parse(line)),
      set: basename(file, ".jsonl"),
    }));
}
