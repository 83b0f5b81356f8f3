import { termsOf, WORD } from "../base/text/terms.ts";
import { linesOfChunk } from "../code/index/repository-index.ts";
import type { Role } from "../code/repo/role.ts";
import { type Corpus, linesAt, pathOf, rarity, spreadOf } from "./corpus.ts";
import { isFiller } from "./filler.ts";
import { hitsIn, total, type Worth } from "./lines.ts";
import type { QueryTerm } from "./query.ts";
import { best, type Scores } from "./scores.ts";

/**
 * A catalogue of labels pairs the user's words with the code's, as in `"mfa_setup": "Two-step login"`. So the
 * labels that match an intent give the code's words for it.
 */
export interface Bridge {
  keys: LabelTerm[];
  /** The labels' other words. */
  words: LabelTerm[];
}

export interface LabelTerm extends QueryTerm {
  path: string;
  line: number;
}

interface Label {
  path: string;
  line: number;
  text: string;
  score: number;
}

const LABEL_CHUNKS = 12;
const TRANSLATION_CHUNKS = 3;
const MAX_LABELS = 8;
const MAX_LABEL_LENGTH = 600;
const MAX_TERMS = 24;

/** In gettext and XML catalogues, a label's key stands on the line above it. */
const KEY_IS_ABOVE = /^\s*(?:msgstr|<value|<target)/;

export async function bridgeFromLabels(
  corpus: Corpus,
  byChunk: Scores,
  worth: Worth,
): Promise<Bridge> {
  const { index } = corpus;
  const pathOfChunk = (chunk: number): string => pathOf(corpus, index.fileOf[chunk]!);
  const bestOf = (role: Role, limit: number): number[] =>
    best(byChunk, limit, (chunk) => index.roles[index.fileOf[chunk]!] === role);

  const english = bestOf("labels", LABEL_CHUNKS);
  // Use a translation only if it matches far better than the English, which means the intent is in its
  // language.
  const bar = 2 * (byChunk[english[0] ?? -1] ?? 0);
  const chunks = [
    ...english,
    ...bestOf("translation", TRANSLATION_CHUNKS).filter((chunk) => byChunk[chunk]! > bar),
  ];
  const texts = await linesAt(corpus, chunks.map(pathOfChunk));

  const labels = chunks.flatMap((chunk) => {
    const path = pathOfChunk(chunk);
    const lines = texts.get(path) ?? [];
    const { start, end } = linesOfChunk(index, chunk);
    return lines.slice(start - 1, end).flatMap((text, at): Label[] => {
      const score = /^\s*(?:#|\/\/)/.test(text)
        ? 0
        : total(hitsIn(text, worth), worth) / (1 + text.length / 400);
      const above = KEY_IS_ABOVE.test(text) ? (lines[start + at - 2] ?? "") : "";
      return score > 0
        ? [{ path, line: start + at, text: `${above}\n${text}`.slice(0, MAX_LABEL_LENGTH), score }]
        : [];
    });
  });
  return termsIn(corpus, labels.toSorted((a, b) => b.score - a.score).slice(0, MAX_LABELS), worth);
}

/** The keys of the labels that match about as well as the best one. */
export function surestKeys({ keys }: Bridge): LabelTerm[] {
  return keys.filter(({ weight }) => weight >= 0.5);
}

function termsIn(corpus: Corpus, labels: Label[], known: Worth): Bridge {
  const keys = new Map<number, LabelTerm>();
  const words = new Map<number, LabelTerm>();

  for (const label of labels) {
    const weight = (label.score / labels[0]!.score) ** 2;
    const distinct = new Map(termsOf(label.text).map((term) => [term.hash, term]));
    for (const { hash, kind, text } of distinct.values()) {
      const isKey = kind !== WORD && !text.includes(" ");
      const isNewWord = kind === WORD && !known.has(hash) && !isFiller(text);
      if (!isKey && !isNewWord) continue;
      const terms = isKey ? keys : words;
      const term = terms.get(hash) ?? { hash, weight: 0, text, path: label.path, line: label.line };
      terms.set(hash, { ...term, weight: term.weight + weight });
    }
  }

  function strongest(terms: Map<number, LabelTerm>): LabelTerm[] {
    const strength = ({ hash, weight }: LabelTerm): number => weight * rarity(corpus, "body", hash);
    const inCode = [...terms.values()].filter(({ hash }) => spreadOf(corpus, "body", hash) > 0);
    return inCode.toSorted((a, b) => strength(b) - strength(a)).slice(0, MAX_TERMS);
  }
  return { keys: strongest(keys), words: strongest(words) };
}
