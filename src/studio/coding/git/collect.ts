import { lstatSync } from "node:fs";
import { outsideFailure } from "../../../base/errors.ts";
import { redact } from "../../../base/guard/redact.ts";
import { type Controls, step } from "../../../base/progress.ts";
import { type Git, runGit } from "../../../code/repo/git.ts";
import { splitRecords, SUBMODULE_MODE } from "../../../code/repo/listing/listing.ts";
import type { Snapshot } from "../../../code/repo/snapshot.ts";
import { copyCommit, gitIn } from "./copy-commit.ts";
import { AUTHOR, cloneIn, resultIn, type RunFolder } from "./run-folder.ts";

export interface CommitDetails {
  message: string;
  /** With the same date, collecting again after a crash gives the same commit. */
  date: Date;
  author?: { name: string; email: string };
}

export interface CollectedChange {
  /** A bare repository with the branch and its base, which opens as any other does. */
  repository: string;
  base: string;
  /** Null if the agent changed nothing. */
  commit: string | null;
  /** New things that were not committed: they may hold a secret, or are another repository. */
  left_out: { path: string; reason: "never_read" | "nested_repository" }[];
}

/**
 * Commits the files that the agent left, as one commit on `base`. The clone's own `.git` is never
 * opened, so no hook, filter or setting there can run, and none of its history comes back.
 */
export async function collectChange(
  base: Snapshot,
  target: RunFolder & CommitDetails,
  controls: Controls = {},
): Promise<CollectedChange> {
  step(controls, "Committing the agent's work");
  const [clone, repository] = [cloneIn(target), resultIn(target)];
  // If the agent replaced the clone with a symbolic link, another folder would be committed.
  if (!lstatSync(clone, { throwIfNoEntry: false })?.isDirectory()) {
    throw outsideFailure(
      "clone_gone",
      "The coding agent's clone was removed or replaced.",
      "Start the coding run again.",
    );
  }
  const git = gitIn(repository, controls.signal);
  const parent = await copyCommit(
    base,
    { folder: repository, branch: target.branch, isBare: true },
    git,
  );

  const inClone = {
    ...git,
    directory: clone,
    variables: { ...git.variables, GIT_WORK_TREE: clone },
  };
  const left_out = await stage(inClone, base.hides);
  const tree = await answerOf(git, ["write-tree"]);
  const isUnchanged = tree === (await answerOf(git, ["rev-parse", "HEAD^{tree}"]));
  const commit = isUnchanged ? null : await commitTree(git, tree, target);
  return { repository, base: parent, commit, left_out };
}

async function stage(git: Git, hides: Snapshot["hides"]): Promise<CollectedChange["left_out"]> {
  await runGit(git, ["read-tree", "HEAD"]);
  // To see if a submodule has changed, git runs in it, under settings that the agent could write.
  const submodules = splitRecords(await runGit(git, ["ls-files", "-z", "--stage"]))
    .filter((record) => record.startsWith(SUBMODULE_MODE))
    .map((record) => record.slice(record.indexOf("\t") + 1));
  await runGit(git, ["update-index", "--skip-worktree", "-z", "--stdin"], records(submodules));

  const added = await runGit(git, ["ls-files", "-z", "--others", "--exclude-standard"]);
  const leftOut = splitRecords(added).flatMap((path): CollectedChange["left_out"] => {
    if (path.endsWith("/")) return [{ path: path.slice(0, -1), reason: "nested_repository" }];
    return hides(path) ? [{ path, reason: "never_read" }] : [];
  });
  await runGit(
    git,
    ["add", "--all", "--pathspec-from-file=-", "--pathspec-file-nul"],
    records([".", ...leftOut.map(({ path }) => `:(exclude,literal)${path}`)]),
  );
  return leftOut;
}

async function commitTree(
  git: Git,
  tree: string,
  { message, date, author = AUTHOR }: CommitDetails,
): Promise<string> {
  const signature = ["AUTHOR", "COMMITTER"].flatMap((role): [string, string][] => [
    [`GIT_${role}_NAME`, author.name],
    [`GIT_${role}_EMAIL`, author.email],
    [`GIT_${role}_DATE`, `@${Math.floor(date.getTime() / 1000)} +0000`],
  ]);
  const signed = { ...git, variables: { ...git.variables, ...Object.fromEntries(signature) } };
  const text = `${redact(message).replaceAll("\0", "").trim()}\n`;
  const commit = await answerOf(signed, ["commit-tree", "-p", "HEAD", tree], text);
  await runGit(git, ["update-ref", "HEAD", commit]);
  return commit;
}

async function answerOf(git: Git, args: string[], input?: string): Promise<string> {
  return (await runGit(git, args, input)).toString().trim();
}

function records(texts: string[]): string {
  return texts.map((text) => `${text}\0`).join("");
}
