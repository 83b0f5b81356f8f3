import type { RepositoryIndex } from "../code/index/repository-index.ts";
import { normalPath } from "../code/repo/paths.ts";
import { corpusOf } from "../find/corpus.ts";
import { rank } from "../find/rank.ts";
import { formOf } from "../model/form.ts";
import type { Choice } from "./choose.ts";
import { readQuestion } from "./read.ts";

/** What a model would be sent, for a reader who hands in the answer instead. */
export interface Briefing {
  instructions: string;
  /** The keys of the JSON to hand in. One with no type holds a string. */
  form: string;
  text: string;
}

export interface CheckEvidence extends Briefing {
  files: string[];
  /** Files that were asked for, and are not there or can't be read. */
  not_shown: string[];
}

/** Less than a model gets: an agent keeps all that it reads in its context, and can ask for more. */
const EXCERPT_BYTES = 22_000;
const BYTES_PER_TOKEN = 3.5;

/** The excerpts that a check would read, had its model made this choice of files and words. */
export async function evidenceFor(
  index: RepositoryIndex,
  intent: string,
  choice: Choice,
): Promise<CheckEvidence> {
  const ranking = await rank(corpusOf(index), intent);
  const budget = {
    tokens: EXCERPT_BYTES / BYTES_PER_TOKEN,
    countTokens: (text: string) => Buffer.byteLength(text) / BYTES_PER_TOKEN,
  };
  const { question, files } = await readQuestion(intent, ranking, { ...choice, also: [] }, budget);
  return {
    instructions: question.system.trim(),
    form: formOf(question.schema),
    text: question.prompt,
    files,
    not_shown: choice.files.filter((path) => !files.includes(normalPath(index.snapshot, path))),
  };
}
