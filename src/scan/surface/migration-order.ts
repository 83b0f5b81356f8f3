import { groupBy } from "../../base/lists.ts";
import { type Declaring, pattern } from "../../code/languages/declaring.ts";
import { folderOf } from "../places.ts";
import type { Source } from "./source.ts";

/** Alembic's file names start with a random id, and each file names those that run before it. */
export const FOLLOWS: Declaring = {
  files: /\.py$/,
  pattern: pattern`^down_revision\b[^=\n]*= ?(\([^()]*\)|.*)`,
};
const REVISION = /^revision\b[^=\n]*= ?["']([^"'\n]+)/m;
const UNDOES =
  /[._/-](?:down|undo|rollback)\.sql$|\/(?:down|revert|rollbacks?)\/|\/U[\d._]+__[^/]*$/;

/** Some tools give each migration a numbered folder of its own. */
export function historyOf(path: string): string {
  return folderOf(path).replace(/\/v?\d[^/]*$/, "");
}

/** Each folder's migrations in the order that they run, without the files that undo one. */
export function histories(files: readonly Source[]): Source[][] {
  const forward = files
    .filter(({ path }) => !UNDOES.test(path))
    .toSorted((a, b) => a.path.localeCompare(b.path, "en", { numeric: true }));
  return Array.from(groupBy(forward, ({ path }) => historyOf(path)).values(), parentsFirst);
}

function parentsFirst(history: readonly Source[]): Source[] {
  const byRevision = groupBy(history, ({ code }) => REVISION.exec(code)?.[1]);
  const waiting = new Set(history);
  function upTo(file: Source): Source[] {
    if (!waiting.delete(file)) return [];
    const [follows] = file.code.matchAll(FOLLOWS.pattern);
    const parents = follows?.[1]?.match(/[^"'(),\s]+/g) ?? [];
    return [...parents.flatMap((id) => byRevision.get(id) ?? []).flatMap(upTo), file];
  }
  return history.flatMap(upTo);
}
