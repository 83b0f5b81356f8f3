import { z } from "zod";
import { numberedLine, quotedIntent, quotedPath } from "../base/guard/quoting.ts";
import { oneLine, shortened } from "../base/text/phrases.ts";
import { promptText } from "../base/text/prompt.ts";
import type { CountTokens } from "../base/text/tokens.ts";
import { readLines } from "../code/repo/snapshot.ts";
import { pathOf } from "../find/corpus.ts";
import type { Ranking } from "../find/rank.ts";
import { spansIn } from "../find/spans.ts";
import type { Question } from "../model/model.ts";
import { outlineOf } from "./outline.ts";

const Choice = z
  .object({ files: z.array(z.string()), words: z.array(z.string()) })
  .refine(({ files, words }) => files.length + words.length > 0, "files and words are both empty");

export type Choice = z.infer<typeof Choice>;

export interface Budget {
  /** For the excerpts. The first request takes about half as much. */
  tokens: number;
  countTokens: CountTokens;
}

const MAX_CANDIDATES = 50;
const TOKENS_PER_CANDIDATE = 40;

/** The first request: which files should be read, and what would this code call the intent? */
export async function chooseQuestion(
  intent: string,
  ranking: Ranking,
  { tokens, countTokens }: Budget,
): Promise<Question<Choice>> {
  const candidates = Math.min(MAX_CANDIDATES, Math.floor(tokens / 4 / TOKENS_PER_CANDIDATE));
  const sections = [
    "# Intent",
    quotedIntent(intent),
    "# Candidates, best first, each with the line that matches best",
    (await candidateLines(ranking, candidates)).join("\n") || "(The search found nothing.)",
    "# Outline: each folder, then its files. Tests, docs and translations are left out.",
    outlineOf(ranking, tokens / 3, countTokens),
  ];
  return {
    name: "choice",
    system: promptText("choose", import.meta.url),
    prompt: sections.join("\n\n"),
    schema: Choice,
    maxOutputTokens: 1500,
  };
}

async function candidateLines(ranking: Ranking, limit: number): Promise<string[]> {
  const { corpus } = ranking;
  const files = ranking.files.slice(0, limit).map(({ file }) => file);
  const texts = await readLines(
    corpus.index.snapshot,
    files.map((file) => pathOf(corpus, file)),
  );
  return files.map((file) => {
    const path = pathOf(corpus, file);
    const lines = texts.get(path) ?? [];
    const [span] = spansIn(ranking, file, lines, 1);
    const sample = span
      ? numberedLine(span.line, shortened(oneLine(lines[span.line - 1]!), 120))
      : "";
    return `- ${quotedPath(path)}  ${sample}`.trimEnd();
  });
}
