import { termsOf, WORD } from "../../base/text/terms.ts";
import { type Field, inField } from "../../code/index/fields.ts";
import { type Corpus, pathOf, rarity, spreadOf } from "../../find/corpus.ts";
import { isFiller } from "../../find/filler.ts";
import { isCodeFile } from "../reading/references.ts";

/** How much one definition-sized passage looks like what a task describes. */
export interface Resemblance {
  chunk: number;
  /** The share of the task's words, by rarity, that the passage holds. Words that name it count for more. */
  share: number;
  /** What those words and phrases are worth together, where a word that one file alone has is worth 1. */
  weight: number;
}

/** A word in a function's or a file's name says what it is for. One in its body may be chance. */
const CREDIT: Record<Exclude<Field, "defined" | "folder">, number> = {
  body: 0.7,
  name: 1,
  file: 1,
};
/** A word that is nowhere in the code counts only a little against a match, since it may be a synonym. */
const UNKNOWN_WORD = 0.3;
const PHRASE = 0.5;
const MAX_WORDS = 30;

/** Cheap enough to run for every task of a plan, which a whole search is not. */
export function closestPassage(corpus: Corpus, about: string): Resemblance | undefined {
  const { index } = corpus;
  const said = termsOf(about).filter(({ text }) => !text.split(" ").every(isFiller));
  const terms = [...new Map(said.map((term) => [term.hash, term])).values()];
  const words = terms.filter(({ kind }) => kind === WORD).slice(0, MAX_WORDS);
  const phrases = terms.filter(({ kind }) => kind !== WORD).slice(0, MAX_WORDS);
  const rarest = Math.log(1 + corpus.codeFiles / 1.5);
  const worthOf = (hash: number): number =>
    spreadOf(corpus, "body", hash) === 0 ? UNKNOWN_WORD : rarity(corpus, "body", hash) / rarest;
  const scores = new Map<number, { weight: number; words: number; naming: number }>();

  for (const { hash } of words) {
    const worth = worthOf(hash);
    const naming = new Set(chunksWith(corpus, "name", hash));
    const files = new Set(chunksWith(corpus, "file", hash).map((chunk) => index.fileOf[chunk]));
    for (const chunk of chunksWith(corpus, "body", hash)) {
      const field = naming.has(chunk) ? "name" : files.has(index.fileOf[chunk]) ? "file" : "body";
      const score = scores.get(chunk) ?? { weight: 0, words: 0, naming: 0 };
      scores.set(chunk, {
        weight: score.weight + worth * CREDIT[field],
        words: score.words + 1,
        naming: score.naming + (field !== "body" && worth > 0.05 ? 1 : 0),
      });
    }
  }
  for (const { hash } of phrases) {
    for (const chunk of chunksWith(corpus, "body", hash)) {
      const score = scores.get(chunk);
      if (score) score.weight += PHRASE * worthOf(hash);
    }
  }

  const whole = words.reduce((sum, { hash }) => sum + worthOf(hash), 0);
  let closest: Resemblance | undefined;
  for (const [chunk, { weight: gross, words: count, naming }] of scores) {
    // A long passage holds many words by chance.
    const weight = gross / Math.max(1, corpus.chunkDamping[chunk]! / 1.5) ** 0.5;
    const isAbout = naming >= 2 || (naming === 1 && count >= 3 && weight >= whole / 2);
    if (
      isAbout &&
      isCodeFile(pathOf(corpus, index.fileOf[chunk]!)) &&
      weight > (closest?.weight ?? 0)
    )
      closest = { chunk, weight, share: weight / whole };
  }
  return closest;
}

function chunksWith({ index }: Corpus, field: Field, hash: number): number[] {
  const postings = index.postings(inField(field, hash));
  const chunks: number[] = [];
  for (let at = 0; at < postings.length; at += 2)
    if (index.roles[index.fileOf[postings[at]!]!] === "source") chunks.push(postings[at]!);
  return chunks;
}
