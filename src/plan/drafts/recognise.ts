import { isSameTitle, sharedWords, wordsOf } from "../../find/words.ts";

export interface Likeness {
  id: string;
  title: string;
  text: string;
}

const SAME_ID = 0.6;
const SAME_TITLE = 0.5;
const ENOUGH = 0.5;

/**
 * Matches each drafted item to the index of an earlier one, if any. A planner may drop or renumber ids, so
 * the title and the words count too.
 */
export function matchToEarlier(drafted: Likeness[], earlier: Likeness[]): Map<number, number> {
  const withWords = (thing: Likeness) => ({
    ...thing,
    words: wordsOf(`${thing.title}\n${thing.text}`),
  });
  const known = earlier.map(withWords);
  const pairs = drafted.map(withWords).flatMap((now, at) =>
    known.map((then, was) => {
      const shared = sharedWords(now.words, then.words);
      const score =
        shared / Math.max(1, now.words.size + then.words.size - shared) +
        (now.id === then.id ? SAME_ID : 0) +
        (isSameTitle(now.title, then.title) ? SAME_TITLE : 0);
      return { at, was, score };
    }),
  );

  const matches = new Map<number, number>();
  const taken = new Set<number>();
  for (const { at, was, score } of pairs.toSorted((a, b) => b.score - a.score)) {
    if (score < ENOUGH || matches.has(at) || taken.has(was)) continue;
    matches.set(at, was);
    taken.add(was);
  }
  return matches;
}
