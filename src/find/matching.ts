import { type Field, inField } from "../code/index/fields.ts";
import { type Corpus, filesWith, K1, rarity } from "./corpus.ts";
import type { QueryTerm } from "./query.ts";
import type { Scores } from "./scores.ts";

/** The ways in which a set of terms scores files and chunks. */

export interface Matches {
  byFile: Scores;
  byChunk: Scores;
}

/** BM25, for whole files and for chunks in one pass. */
export function match(corpus: Corpus, field: Field, terms: readonly QueryTerm[]): Matches {
  const matches = {
    byFile: new Float32Array(corpus.files),
    byChunk: new Float32Array(corpus.index.fileOf.length),
  };
  for (const { hash, weight } of terms) {
    const postings = corpus.index.postings(inField(field, hash));
    if (postings.length > 0)
      addTerm(corpus, postings, weight * rarity(corpus, field, hash) * (K1 + 1), matches);
  }
  return matches;
}

function addTerm(
  { index: { fileOf }, fileDamping, chunkDamping }: Corpus,
  postings: Uint32Array,
  gain: number,
  { byFile, byChunk }: Matches,
): void {
  let inFile = 0;
  for (let at = 0; at < postings.length; at += 2) {
    const chunk = postings[at]!;
    const count = postings[at + 1]!;
    byChunk[chunk]! += (gain * count) / (count + chunkDamping[chunk]!);
    inFile += count;
    const file = fileOf[chunk]!;
    if (at + 2 < postings.length && fileOf[postings[at + 2]!] === file) continue;
    byFile[file]! += (gain * inFile) / (inFile + fileDamping[file]!);
    inFile = 0;
  }
}

/** Adds up the rarity of the terms that each file holds at all, however often and however long it is. */
export function presence(corpus: Corpus, field: Field, terms: readonly QueryTerm[]): Scores {
  const scores = new Float32Array(corpus.files);
  for (const { hash, weight } of terms) {
    const gain = weight * rarity(corpus, field, hash);
    for (const file of filesWith(corpus, field, hash)) scores[file]! += gain;
  }
  return scores;
}

/** The same for each chunk, counting as its own the terms of the chunks within `reach` of it. */
export function coverage(corpus: Corpus, terms: readonly QueryTerm[], reach: number): Scores {
  const { fileOf } = corpus.index;
  const scores = new Float32Array(fileOf.length);
  for (const { hash, weight } of terms) {
    const postings = corpus.index.postings(hash);
    const gain = weight * rarity(corpus, "body", hash);
    for (let at = 0, last = -1; at < postings.length; at += 2) {
      const chunk = postings[at]!;
      const isSameFile = last >= 0 && fileOf[last] === fileOf[chunk];
      for (
        let near = Math.max(chunk - reach, isSameFile ? last + 1 : 0);
        near <= chunk + reach;
        near++
      ) {
        if (fileOf[near] === fileOf[chunk]) scores[(last = near)]! += gain;
      }
    }
  }
  return scores;
}

/** Each file's best chunk. */
export function peaks({ index: { fileOf }, files }: Corpus, byChunk: Scores): Scores {
  const scores = new Float32Array(files);
  for (let chunk = 0; chunk < byChunk.length; chunk++) {
    const score = byChunk[chunk]!;
    if (score > 0 && score > scores[fileOf[chunk]!]!) scores[fileOf[chunk]!] = score;
  }
  return scores;
}
