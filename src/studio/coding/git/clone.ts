import { join } from "node:path";
import { type Controls, step } from "../../../base/progress.ts";
import { runGit } from "../../../code/repo/git.ts";
import type { Snapshot } from "../../../code/repo/snapshot.ts";
import { copyCommit, gitIn } from "./copy-commit.ts";
import { AUTHOR, cloneIn, type RunFolder } from "./run-folder.ts";

/**
 * Makes a coding agent's clone, and returns its folder: the snapshot's commit on a branch of its own,
 * with no remote and no token. It has every file as committed, never-read ones too.
 * An earlier clone there is replaced.
 */
export async function cloneForAgent(
  base: Snapshot,
  target: RunFolder,
  controls: Controls = {},
): Promise<string> {
  step(controls, `Making a clone on ${target.branch}`);
  const folder = cloneIn(target);
  const git = gitIn(join(folder, ".git"), controls.signal);
  await copyCommit(base, { folder, branch: target.branch, isBare: false }, git);
  await runGit(git, ["reset", "--quiet", "--hard"]);
  // Without an identity, git would refuse the agent's own commits.
  await runGit(git, ["config", "user.name", AUTHOR.name]);
  await runGit(git, ["config", "user.email", AUTHOR.email]);
  return folder;
}
