import { quotedIntent, quotedPath } from "../base/guard/quoting.ts";
import { promptText } from "../base/text/prompt.ts";
import { normalPath } from "../code/repo/paths.ts";
import { roleOf } from "../code/repo/role.ts";
import { readLines } from "../code/repo/snapshot.ts";
import { pathOf } from "../find/corpus.ts";
import { rank, type Ranking } from "../find/rank.ts";
import { cleanWords, withWords } from "../find/search-words.ts";
import type { Question } from "../model/model.ts";
import { blindSpotsOf } from "./blind-spots.ts";
import type { Budget, Choice } from "./choose.ts";
import { excerptsOf, type FileToRead } from "./excerpts.ts";
import { ModelReading, type Reading } from "./reading.ts";
import { describeSearches } from "./searches.ts";
import { unreadAsText } from "./unread-wording.ts";

const MAX_FILES = 16;

/** The second request: what do these files show? Also gives the files that it holds. */
export async function readQuestion(
  intent: string,
  byIntent: Ranking,
  choice: Choice & { also: string[] },
  budget: Budget,
): Promise<{ question: Question<Reading>; files: string[] }> {
  const words = cleanWords(choice.words);
  const ranking =
    words.length > 0 ? await rank(byIntent.corpus, withWords(intent, words)) : byIntent;
  const excerpts = excerptsOf(await filesToRead(ranking, choice), ranking.worth, budget);

  const searches = await describeSearches(ranking, words);
  const unread = unreadAsText(await blindSpotsOf(ranking.corpus, byIntent.query.text, words));
  const { folder } = ranking.corpus.index.snapshot;
  const sections = [
    ["# Intent", quotedIntent(intent)],
    [
      "# Searches of the files that can be read, for each word as it is written. Their lines are hints, and can't be cited",
      searches.join("\n"),
    ],
    ["# Only this folder of the repository was read", folder === null ? "" : quotedPath(folder)],
    ["# Code that could not be read", unread],
    ["# Excerpts", excerpts.map(({ text }) => text).join("\n\n") || "(No file matched.)"],
  ];
  const question = {
    name: "reading",
    system: promptText("read", import.meta.url),
    prompt: sections
      .filter(([, body]) => body)
      .flat()
      .join("\n\n"),
    schema: ModelReading,
    maxOutputTokens: 4000,
  };
  return { question, files: excerpts.map(({ path }) => path) };
}

/** The user's files, then the model's, then the search's. One that can't be read takes no place. */
async function filesToRead(
  { corpus, files: ranked }: Ranking,
  { also, files }: Choice & { also: string[] },
): Promise<FileToRead[]> {
  const { snapshot } = corpus.index;
  const named = files.slice(0, 2 * MAX_FILES).map((path) => normalPath(snapshot, path));
  const chosen = new Set([...also, ...named.filter((path) => roleOf(path) !== "plan")]);
  const wanted = new Set([
    ...chosen,
    ...ranked.slice(0, MAX_FILES).map(({ file }) => pathOf(corpus, file)),
  ]);
  const texts = await readLines(snapshot, wanted);
  return [...wanted]
    .filter((path) => texts.has(path))
    .slice(0, Math.max(MAX_FILES, also.length))
    .map((path) => ({ path, lines: texts.get(path)!, isChosen: chosen.has(path) }));
}
