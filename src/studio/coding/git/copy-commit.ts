import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { badInput } from "../../../base/errors.ts";
import { type Git, runGit, tryGit, WITHOUT_USER_CONFIG } from "../../../code/repo/git.ts";
import type { Snapshot } from "../../../code/repo/snapshot.ts";

/** Runs git in a repository that we have just made, without the user's git settings. */
export function gitIn(gitDirectory: string, signal: AbortSignal | undefined): Git {
  return {
    directory: dirname(gitDirectory),
    variables: { ...WITHOUT_USER_CONFIG, GIT_DIR: gitDirectory },
    settings: [["maintenance.auto", "false"]],
    signal,
  };
}

/**
 * Makes a new repository in `folder` whose one branch is at the snapshot's commit. The objects are
 * copied, not linked, and nothing in it says where they came from.
 */
export async function copyCommit(
  { root, commit }: Snapshot,
  { folder, branch, isBare }: { folder: string; branch: string; isBare: boolean },
  git: Git,
): Promise<string> {
  if (commit === null) {
    throw badInput(
      "no_commit",
      "A coding run starts from a commit, and this folder has none.",
      "Put it under git, and commit its files.",
    );
  }
  await assertBranchName(branch);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  await runGit(git, [
    "init",
    "--quiet",
    "--template=",
    `--initial-branch=${branch}`,
    `--object-format=${commit.length === 64 ? "sha256" : "sha1"}`,
    ...(isBare ? ["--bare"] : []),
  ]);
  await runGit({ ...git, variables: { ...git.variables, GIT_ALLOW_PROTOCOL: "file" } }, [
    "fetch",
    "--quiet",
    "--no-tags",
    "--no-write-fetch-head",
    isBare ? "--depth=1" : "--update-shallow",
    "--",
    root,
    commit,
  ]);
  await runGit(git, ["update-ref", "HEAD", commit]);
  return commit;
}

export async function assertBranchName(branch: string): Promise<void> {
  const anywhere = { directory: dirname(process.execPath) };
  const isWellFormed = async (): Promise<boolean> =>
    (await tryGit(anywhere, ["check-ref-format", `refs/heads/${branch}`])).ok;
  if (!/^-|^HEAD$|["\0]/.test(branch) && (await isWellFormed())) return;
  throw badInput(
    "bad_branch",
    "That can't be the name of a branch.",
    "Use letters, digits, dashes and slashes.",
  );
}
