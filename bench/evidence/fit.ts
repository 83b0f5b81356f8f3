import { candidatesFor } from "../../src/check/evidence/candidates.ts";
import type { PassageWeights } from "../../src/check/evidence/rank-passages.ts";
import { signalsOf } from "../../src/check/evidence/signals.ts";
import { corpusOf } from "../../src/find/corpus.ts";
import { cleanIntent } from "../../src/find/intent.ts";
import { rank } from "../../src/find/rank.ts";
import { descend, type Example } from "../listwise.ts";
import { type Case, type Clones, withEachIndex } from "../search/cases.ts";
import { sitesOf } from "./sites.ts";

/** The passages of one case, and which of them hold an edit site. */
export interface PassageExample extends Example {
  repo: string;
  names: string[];
}

export async function observePassages(cases: Case[], clones: Clones): Promise<PassageExample[]> {
  const examples: PassageExample[] = [];
  await withEachIndex(cases, clones, async (one, index, clone) => {
    const sites = sitesOf(one, clone);
    if (sites.length === 0) return;
    const ranking = await rank(corpusOf(index), cleanIntent(one.intent));
    const files = await candidatesFor(ranking, []);
    const signals = signalsOf(files, ranking);
    const wanted = files
      .flatMap(({ passages }) => passages)
      .flatMap(({ file, start, end }, at) => {
        const lines = sites.flatMap((site) => (site.path === file.path ? site.lines : []));
        return lines.some(({ number }) => start <= number && number <= end) ? [at] : [];
      });
    const values = Object.values(signals).map((column) => Float32Array.from(column));
    if (wanted.length > 0)
      examples.push({
        repo: one.repo,
        names: Object.keys(signals),
        values,
        wanted,
        shares: [1],
        importance: 1,
      });
  });
  return examples;
}

export function fitPassageWeights(examples: PassageExample[]): PassageWeights {
  const { names } = examples[0]!;
  const weights = descend(examples);
  return Object.fromEntries(
    names.map((name, at) => [name, Math.round(weights[at]! * 100) / 100 + 0]),
  );
}
