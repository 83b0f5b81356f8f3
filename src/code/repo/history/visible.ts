import { redact } from "../../../base/guard/redact.ts";
import { readGitConfig } from "../git-config.ts";
import { tryGit } from "../git.ts";
import { RAW } from "../raw.ts";
import type { Snapshot } from "../snapshot.ts";
import { type Commit, readCommits } from "./history.ts";
import { type Names, withoutPeople, withoutTrailers } from "./people.ts";

/** A commit as it may be shown or sent: with no secret, no person and no hidden path. */
export type VisibleCommit = Omit<Commit, "author" | "touched">;

export interface Visibility extends Names {
  /** Whether a file that a commit changed is hidden today, perhaps under another path. */
  isHiddenNow: (commit: string, path: string) => boolean;
}

const HIDDEN = "[hidden]";
const PATH_LIKE = /[\p{L}\p{N}_./-]*[\p{L}\p{N}_/]/gu;
const MAX_MESSAGE = 2000;

/** Leaves out a commit that changed nothing visible, as its message is about hidden things. */
export async function readVisibleCommits(
  snapshot: Snapshot,
  ids: readonly string[],
  visibility: Visibility,
): Promise<VisibleCommit[]> {
  const commits = (await readCommits(snapshot[RAW].git, ids)) ?? [];
  return commits.flatMap((commit) => visiblePart(snapshot, commit, visibility) ?? []);
}

function visiblePart(
  { folder, hides }: Snapshot,
  { id, date, isRoot, subject, body, changes, moved }: Commit,
  visibility: Visibility,
): VisibleCommit | undefined {
  const isVisible = (path: string): boolean =>
    (folder === null || path.startsWith(`${folder}/`)) &&
    !hides(path) &&
    !visibility.isHiddenNow(id, path);
  const visible = new Set(changes.map(({ path }) => path).filter(isVisible));
  if (visible.size === 0) return undefined;

  const hidden = changes
    .map(({ path }) => `/${path}`)
    .filter((path) => !visible.has(path.slice(1)));
  const namesHidden = (text: string): boolean =>
    /[./_]/.test(text) &&
    (hides(text.replace(/^[./]*\//, "")) || hidden.some((path) => path.endsWith(`/${text}`)));
  const clean = (text: string): string =>
    withoutPeople(redact(text).slice(0, MAX_MESSAGE), visibility)
      .replaceAll(PATH_LIKE, (path) => (namesHidden(path) ? HIDDEN : path))
      .trim();

  return {
    id,
    date,
    isRoot,
    subject: clean(subject),
    body: clean(withoutTrailers(body)),
    changes: changes.filter(({ path }) => visible.has(path)),
    moved: moved.filter((paths) => paths.every((path) => visible.has(path))),
  };
}

/** The latest ancestors whose raw messages hold all of the words, in any case. */
export async function grepCommits(
  { commit, [RAW]: { git } }: Snapshot,
  words: readonly string[],
  limit: number,
): Promise<string[]> {
  if (commit === null) return [];
  const patterns = ["-i", "-F", "--all-match", ...words.map((word) => `--grep=${word}`)];
  const args = ["rev-list", "--no-merges", `--max-count=${limit}`, ...patterns, commit, "--"];
  const { stdout } = await tryGit(git, args);
  return stdout.toString("latin1").split("\n").slice(0, -1);
}

export async function isPartialClone(snapshot: Snapshot): Promise<boolean> {
  return snapshot.commit !== null && (await readGitConfig(snapshot[RAW].git)).isPartialClone;
}
