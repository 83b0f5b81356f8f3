import { redact } from "../../../base/guard/redact.ts";
import { askGit, tryGit } from "../git.ts";
import { RAW } from "../raw.ts";
import type { Snapshot } from "../snapshot.ts";
import { readCommits } from "./history.ts";

export interface LaterCommit {
  id: string;
  subject: string;
  /** Only the snapshot's own files are named. */
  touched: string[];
}

const COMMIT_ID = /^[0-9a-f]{40,64}$/;
const MAX_COMMITS = 2000;
const USUAL_DEFAULTS = ["main", "master", "trunk"];

/** The merge base of the snapshot's commit and any of these commits, if there is one. */
export async function mergeBase(
  snapshot: Snapshot,
  others: readonly string[],
): Promise<string | undefined> {
  if (snapshot.commit === null || others.length === 0) return undefined;
  const args = ["merge-base", "--end-of-options", snapshot.commit, ...others];
  return askGit(snapshot[RAW].git, args);
}

/** The default branch, both here and at the remote, as either may be behind the other. */
export async function defaultBranchRefs(snapshot: Snapshot): Promise<string[]> {
  const { git } = snapshot[RAW];
  const head = snapshot.kind === "bare" ? "HEAD" : "refs/remotes/origin/HEAD";
  const named = await askGit(git, ["symbolic-ref", "--quiet", head]);
  const known = named?.replace(/^refs\/(?:heads|remotes\/origin)\//, "");

  for (const name of known === undefined ? USUAL_DEFAULTS : [known, ...USUAL_DEFAULTS]) {
    const wanted = [`refs/remotes/origin/${name}`, `refs/heads/${name}`];
    const listed = await askGit(git, ["for-each-ref", "--format=%(refname)", ...wanted]);
    const refs = wanted.filter((ref) => listed?.split("\n").includes(ref));
    // On that branch itself, the work is what has not been pushed.
    if (refs.length > 0) return name === snapshot.branch ? refs.slice(0, 1) : refs;
  }
  return [];
}

/** Newest first. Nothing if `earlier` is no ancestor, as after a rebase or a squash. */
export async function commitsSince(
  snapshot: Snapshot,
  earlier: string,
): Promise<LaterCommit[] | undefined> {
  if (!COMMIT_ID.test(earlier) || (await mergeBase(snapshot, [earlier])) !== earlier)
    return undefined;
  const { git } = snapshot[RAW];
  const range = `${earlier}..${snapshot.commit}`;
  const listed = await tryGit(git, ["rev-list", "--no-merges", `-${MAX_COMMITS}`, range, "--"]);
  const ids = listed.stdout.toString("latin1").split("\n").slice(0, -1);
  const commits = listed.ok ? await readCommits(git, ids) : undefined;

  const present = new Set(snapshot.files.map(({ path }) => path));
  return commits?.map(({ id, subject, touched }) => ({
    id,
    subject: redact(subject),
    touched: touched.filter((path) => present.has(path)),
  }));
}
