import { LABELS, MARKS, PARTICLES, VERBS } from "./lexicon.ts";

export type Verb = keyof typeof VERBS;
export type Mark = keyof typeof MARKS | keyof typeof PARTICLES;

/** What the lexicon knows of a word. */
export interface Meaning {
  verb?: Verb;
  /** `creates` and `created` describe. Only `create` is an imperative. */
  isInflected?: boolean;
  /** It is of a language that may put its verb last. */
  isForeign?: boolean;
  label?: keyof typeof LABELS;
  marks: Mark[];
}

const UNKNOWN: Meaning = { marks: [] };
const MEANINGS = new Map<string, Meaning>();

function learn(words: string, more: Partial<Meaning>): void {
  for (const word of words.match(/\S+/g) ?? []) {
    const known = MEANINGS.get(word) ?? UNKNOWN;
    MEANINGS.set(word, { ...more, ...known, marks: [...known.marks, ...(more.marks ?? [])] });
  }
}

function entriesOf<Key extends string, Value>(table: Record<Key, Value>): [Key, Value][] {
  const isKey = (key: string): key is Key => key in table;
  return Object.keys(table)
    .filter(isKey)
    .map((key) => [key, table[key]]);
}

function inflections(verb: string): string {
  const stem = verb.replace(/e$/, "");
  return `${verb}s ${verb}es ${stem}ed ${stem}ing ${verb.replace(/y$/, "ies")}`.replace(
    new RegExp(` ${verb}$`),
    "",
  );
}

for (const [verb, [english, others]] of entriesOf(VERBS)) {
  learn(english, { verb, isInflected: false, isForeign: false });
  learn(english.replaceAll(/\S+/g, inflections), { verb, isInflected: true });
  learn(others, { verb, isForeign: true });
}
for (const [mark, lists] of entriesOf({ ...MARKS, ...PARTICLES }))
  learn(lists.join(" "), { marks: [mark] });
for (const [label, lists] of entriesOf(LABELS)) learn(lists.join(" "), { label });

const UNSPACED = "\u3040-\u30ff\u3400-\u9fff";
const UNSPACED_WORD = [...MEANINGS.keys()]
  .filter((word) => new RegExp(`^[${UNSPACED}]`).test(word))
  .toSorted((a, b) => b.length - a.length)
  .join("|");
const LETTER = "a-z\\dß-öø-ÿа-яё";
const WORD = new RegExp(
  `${UNSPACED_WORD}|(?:(?!${UNSPACED_WORD})[${UNSPACED}])+|e\\.g\\.|i\\.e\\.|[${LETTER}]+(?:[-.][${LETTER}]+)*|->|=>|[.!?](?![${LETTER}])|[,;:()[\\]|&+/—–→。、，；：（）=-]`,
  "gi",
);
const SAME_AS: Record<string, string> = {
  "e.g.": "eg",
  "i.e.": "ie",
  "。": ".",
  "!": ".",
  "?": ".",
  "，": ",",
  "；": ";",
  "：": ":",
  "（": "(",
  "）": ")",
  "[": "(",
  "]": ")",
  "–": "—",
  "-": "—",
  "->": "→",
  "=>": "→",
};

/** Words in lower case, and punctuation in one form. Emphasis and quotation marks are dropped. */
export function wordsIn(text: string): { word: string; offset: number }[] {
  return Array.from(text.matchAll(WORD), ({ 0: written, index }) => {
    const word = written.toLowerCase();
    return { word: Object.hasOwn(SAME_AS, word) ? SAME_AS[word]! : word, offset: index };
  });
}

export function meaningOf(word: string): Meaning {
  return MEANINGS.get(word) ?? UNKNOWN;
}

/** Whether a line starts with an order of its own, and so is not the rest of the line above. */
export function opensStatement(line: string): boolean {
  const { verb, isInflected } = meaningOf(/^[A-Z][a-z]+(?= )/.exec(line)?.[0].toLowerCase() ?? "");
  return verb !== undefined && !isInflected;
}
