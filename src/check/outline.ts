import { quotedPath } from "../base/guard/quoting.ts";
import { counted } from "../base/text/phrases.ts";
import type { CountTokens } from "../base/text/tokens.ts";
import { pathOf } from "../find/corpus.ts";
import type { Ranking } from "../find/rank.ts";

interface Folder {
  path: string;
  names: string[];
  score: number;
}

const MAX_NAMES = 200;
/** The share of the budget that is kept for the folders whose files are only counted. */
const SUMMARY_SHARE = 0.1;

/**
 * The repository's code, a folder on each line. File names are what lets a model cross from the
 * intent's words to the code's, so as many are given as fit, those nearest to the matches first.
 */
export function outlineOf(ranking: Ranking, budget: number, countTokens: CountTokens): string {
  const lines: string[] = [];
  const counts = new Map<string, number>();
  let room = budget * (1 - SUMMARY_SHARE);

  for (const { path, names } of foldersOf(ranking).toSorted((a, b) => b.score - a.score)) {
    const line = room > names.length ? listing(path, names) : undefined;
    const cost = line === undefined ? Infinity : countTokens(line) + 1;
    if (line !== undefined && cost <= room) {
      lines.push(line);
      room -= cost;
    } else {
      const top = path.split("/").slice(0, 2).join("/");
      counts.set(top, (counts.get(top) ?? 0) + names.length);
    }
  }

  room += budget * SUMMARY_SHARE;
  let unlisted = 0;
  for (const [path, count] of [...counts].toSorted(([, a], [, b]) => b - a)) {
    const line = `- ${quotedPath(`${path}/`)} (${counted(count, "more file")} here and below)`;
    room -= room > 0 ? countTokens(line) + 1 : 1;
    if (room > 0) lines.push(line);
    else unlisted += count;
  }
  return [
    ...lines.toSorted(),
    ...(unlisted > 0 ? [`- (${counted(unlisted, "more file")} elsewhere)`] : []),
  ].join("\n");
}

function listing(path: string, names: string[]): string {
  const more = names.length > MAX_NAMES ? ` (and ${names.length - MAX_NAMES} more)` : "";
  return `- ${quotedPath(`${path}/`)} ${names.slice(0, MAX_NAMES).map(quotedPath).join(" ")}${more}`;
}

function foldersOf({ corpus, signals: { text: byText } }: Ranking): Folder[] {
  const folders = new Map<string, Folder>();
  for (const [file, role] of corpus.index.roles.entries()) {
    if (!corpus.isCode[file]) continue;
    const whole = pathOf(corpus, file);
    const slash = whole.lastIndexOf("/");
    const path = slash < 0 ? "." : whole.slice(0, slash);
    const folder = folders.get(path) ?? { path, names: [], score: 0 };
    folder.names.push(whole.slice(slash + 1));
    // Source comes before styles and settings even where nothing in it matches.
    folder.score = Math.max(
      folder.score,
      role === "source" ? byText[file]! + 1 : byText[file]! / 2,
    );
    folders.set(path, folder);
  }
  return [...folders.values()];
}
