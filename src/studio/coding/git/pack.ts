// The agent's commit as a pack or a patch, so that another machine can use it.
import { badInput } from "../../../base/errors.ts";
import { askGit, runGit, streamGit, tryGit } from "../../../code/repo/git.ts";
import type { Snapshot } from "../../../code/repo/snapshot.ts";
import { copyCommit, gitIn } from "./copy-commit.ts";
import type { Push } from "./push.ts";
import { resultIn, type RunFolder } from "./run-folder.ts";

/** The objects that the commit added to its base, unredacted. Undefined if they are over `maxBytes`. */
export function packChange(
  target: RunFolder,
  maxBytes: number,
  signal?: AbortSignal,
): Promise<Buffer | undefined> {
  const args = ["pack-objects", "--quiet", "--revs", "--stdout"];
  return upTo(maxBytes, streamGit(gitIn(resultIn(target), signal), args, "HEAD\n^HEAD~\n"));
}

/** The commit for `git am`, unredacted. Undefined if it is over `maxBytes`. */
export function patchOfChange(
  target: RunFolder,
  maxBytes: number,
  signal?: AbortSignal,
): Promise<Buffer | undefined> {
  const args = ["format-patch", "-1", "--stdout", "--binary", "--no-signature", "--no-textconv"];
  return upTo(maxBytes, streamGit(gitIn(resultIn(target), signal), args));
}

/** Rebuilds the repository that `collectChange` made, from the base and a pack. */
export async function unpackChange(
  base: Snapshot,
  target: RunFolder & { commit: string; pack: Buffer },
  signal?: AbortSignal,
): Promise<void> {
  const folder = resultIn(target);
  const git = gitIn(folder, signal);
  await copyCommit(base, { folder, branch: target.branch, isBare: true }, git);
  await runGit(git, ["index-pack", "--stdin"], target.pack);
  await runGit(git, ["update-ref", "HEAD", target.commit]);
}

/**
 * The equivalent of a push, for a repository on this machine. It gains a branch, and its files and
 * other branches stay as they are. None of its hooks runs.
 */
export async function addBranch(
  { root }: Snapshot,
  { branch, replaces, commit, pack }: Push & { commit: string; pack: Buffer },
  signal?: AbortSignal,
): Promise<void> {
  const git = { directory: root, signal };
  const ref = `refs/heads/${branch}`;
  const current = await askGit(git, ["rev-parse", "--verify", "--quiet", ref]);
  if (current === commit) return;
  const isCheckedOut = await askGit(git, ["for-each-ref", "--format=%(worktreepath)", ref]);
  if (current === replaces && !isCheckedOut) {
    await runGit(git, ["index-pack", "--stdin"], pack);
    if ((await tryGit(git, ["update-ref", ref, commit, replaces ?? ""])).ok) return;
  }
  throw badInput(
    "branch_taken",
    `The folder's branch ${branch} is checked out, or has other work on it.`,
    "Nothing was overwritten. Rename or delete that branch.",
  );
}

async function upTo(maxBytes: number, stream: AsyncIterable<Buffer>): Promise<Buffer | undefined> {
  const parts: Buffer[] = [];
  let bytes = 0;
  for await (const part of stream) {
    if ((bytes += part.length) > maxBytes) return undefined;
    parts.push(part);
  }
  return Buffer.concat(parts);
}
