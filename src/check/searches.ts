import { numberedLine, quotedPath } from "../base/guard/quoting.ts";
import { counted, grouped, shortened } from "../base/text/phrases.ts";
import { termsOf } from "../base/text/terms.ts";
import { readLines } from "../code/repo/snapshot.ts";
import { pathOf } from "../find/corpus.ts";
import type { Ranking } from "../find/rank.ts";
import { filesMentioning, termsSought } from "./blind-spots.ts";

const EXAMPLES_PER_WORD = 2;
const MAX_LINE = 140;

/** Where each word is found. A count alone can't tell the feature from a coincidence, and a line can. */
export async function describeSearches(
  { corpus, signals }: Ranking,
  words: readonly string[],
): Promise<string[]> {
  const standing = (file: number): number =>
    corpus.isCode[file]! + Number(corpus.index.roles[file] === "source");
  const searches = words.map((word) => {
    const files = filesMentioning(corpus, word).toSorted(
      (a, b) => standing(b) - standing(a) || signals.text[b]! - signals.text[a]! || a - b,
    );
    const examples = files.slice(0, EXAMPLES_PER_WORD).map((file) => pathOf(corpus, file));
    return { word, files, examples };
  });
  const texts = await readLines(
    corpus.index.snapshot,
    new Set(searches.flatMap(({ examples }) => examples)),
  );

  return searches.flatMap(({ word, files, examples }) => {
    const inCode = files.filter((file) => corpus.isCode[file]).length;
    const share = inCode === files.length ? "" : `, ${grouped(inCode)} of them code`;
    return [
      `- ${JSON.stringify(word)}: in ${counted(files.length, "file")}${share}`,
      ...examples.map((path) => `  ${quotedPath(path)} ${firstUse(word, texts.get(path) ?? [])}`),
    ];
  });
}

function firstUse(word: string, lines: readonly string[]): string {
  const sought = new Set(termsSought(word));
  const at = lines.findIndex((line) => termsOf(line).some(({ hash }) => sought.has(hash)));
  return at < 0 ? "(on no one line)" : numberedLine(at + 1, shortened(lines[at]!.trim(), MAX_LINE));
}
