import { join } from "node:path";
import { type Controls, step } from "../../../base/progress.ts";
import { runGit } from "../../../code/repo/git.ts";
import type { Snapshot } from "../../../code/repo/snapshot.ts";
import { copyCommit, gitIn } from "./copy-commit.ts";
import { AUTHOR, cloneIn, type RunFolder } from "./run-folder.ts";

/**
 * Gives the folder of a clone for a coding agent: the snapshot's commit on a branch of its own,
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
  // An agent that commits as it goes would otherwise be stopped for want of a name.
  await runGit(git, ["config", "user.name", AUTHOR.name]);
  await runGit(git, ["config", "user.email", AUTHOR.email]);
  return folder;
}
