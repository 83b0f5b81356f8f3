import { termsOf, WORD } from "../base/text/terms.ts";
import { isOwnWork } from "../code/repo/role.ts";
import { type Corpus, filesWith } from "../find/corpus.ts";

/** What the index knows of a word, a name or a phrase. It ignores case, inflection and punctuation. */

/** The one term that stands for all of a wording. Text without spaces, such as Chinese, has none. */
export function wholeTerm(wording: string): number | undefined {
  const terms = termsOf(wording.trim().replaceAll(/[^\p{L}\p{M}\p{N}]+/gu, "_"));
  const whole = terms.length === 1 ? terms[0] : terms.findLast(({ kind }) => kind !== WORD);
  return whole?.hash;
}

/** The project's own files that hold a wording or something spelt much like it. */
export function filesMentioning(corpus: Corpus, wording: string): number[] {
  const whole = wholeTerm(wording);
  return whole === undefined ? filesWithEveryPart(corpus, wording) : holders(corpus, whole);
}

/** Any file that has the wording as it is written is among these. */
export function filesWithEveryPart(corpus: Corpus, wording: string): number[] {
  const [rarest = [], ...others] = termsOf(wording)
    .filter(({ kind }) => kind === WORD)
    .map(({ hash }) => holders(corpus, hash))
    .toSorted((a, b) => a.length - b.length);
  const sets = others.map((files) => new Set(files));
  return rarest.filter((file) => sets.every((files) => files.has(file)));
}

function holders(corpus: Corpus, hash: number): number[] {
  const files = (["body", "file", "folder"] as const).flatMap((field) =>
    filesWith(corpus, field, hash),
  );
  return [...new Set(files)].filter((file) => isOwnWork(corpus.index.roles[file]));
}
