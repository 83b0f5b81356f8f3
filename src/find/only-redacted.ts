// The index is made from unredacted text. Left alone, a right guess at a secret would bring up
// the secret's file, and so confirm the guess.

import { REDACTED } from "../base/guard/redact.ts";
import { termsOf } from "../base/text/terms.ts";
import { inField } from "../code/index/fields.ts";
import { type Corpus, filesWith, linesOf } from "./corpus.ts";
import { allOf, type Query } from "./query.ts";

/**
 * The corpus without the query's terms that these files hold only in redacted values.
 * `undefined` if there are none.
 */
export async function withoutRedactedTerms(
  corpus: Corpus,
  query: Query,
  files: readonly number[],
): Promise<Corpus | undefined> {
  const terms = [...allOf(query), ...query.compounds, ...query.synonyms];
  const hiddenIn = new Map<number, number[]>();
  for (const [file, lines] of await linesOf(corpus, files)) {
    if (!lines.some((line) => line.includes(REDACTED))) continue;
    const shown = new Set(termsOf(lines.join("\n")).map(({ hash }) => hash));
    for (const { hash } of terms) {
      if (shown.has(hash) || !filesWith(corpus, "body", hash).includes(file)) continue;
      const term = inField("body", hash);
      hiddenIn.set(term, [...(hiddenIn.get(term) ?? []), file]);
    }
  }
  if (hiddenIn.size === 0) return undefined;

  const { index } = corpus;
  function postings(term: number): Uint32Array {
    const [pairs, hidden] = [index.postings(term), hiddenIn.get(term)];
    if (!hidden) return pairs;
    return pairs.filter((_, at) => !hidden.includes(index.fileOf[pairs[at - (at % 2)]!]!));
  }
  return { ...corpus, index: { ...index, postings }, holders: new Map() };
}
