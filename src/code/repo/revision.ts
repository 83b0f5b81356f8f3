import { badInput } from "../../base/errors.ts";
import { askGit, type Git } from "./git.ts";

export interface Revision {
  /** Null before the first commit, and outside git. */
  commit: string | null;
  /** Null on a detached HEAD, a tag or a bare commit id. */
  branch: string | null;
}

/** What is checked out. */
export async function currentRevision(git: Git): Promise<Revision> {
  const both = await askGit(git, ["rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--"]);
  const [commit, name] = both?.split("\n") ?? [
    undefined,
    await askGit(git, ["symbolic-ref", "HEAD"]),
  ];
  return { commit: commit ?? null, branch: branchOf(name) };
}

/** A bare repository's default branch. Its HEAD may name one that was never pushed. */
export async function defaultRevision(git: Git): Promise<Revision> {
  const head = await currentRevision(git);
  if (head.commit !== null) return head;
  const listed = await askGit(git, [
    "for-each-ref",
    "--sort=-committerdate",
    "--format=%(refname)",
    "refs/heads",
  ]);
  const branches = listed?.split("\n") ?? [];
  const likeliest =
    branches.find((name) => /^refs\/heads\/(?:main|master)$/.test(name)) ?? branches[0];
  return likeliest === undefined ? head : namedRevision(git, likeliest);
}

export async function namedRevision(git: Git, ref: string): Promise<Revision> {
  // In a fresh clone, most branches exist only as the remote's.
  for (const name of [ref, `origin/${ref}`]) {
    const verify = ["rev-parse", "--verify", "--quiet"];
    const [commit, fullName] = await Promise.all([
      askGit(git, [...verify, "--end-of-options", `${name}^{commit}`]),
      askGit(git, [...verify, "--symbolic-full-name", "--end-of-options", name]),
    ]);
    if (commit !== undefined && /^[0-9a-f]+$/.test(commit))
      return { commit, branch: branchOf(fullName) };
  }
  throw badInput(
    "ref_not_found",
    `This repository has no branch, tag or commit "${ref}".`,
    "See `git branch --all` and `git tag`, or fetch it first.",
  );
}

export function branchOf(fullName: string | undefined): string | null {
  return /^refs\/(?:heads|remotes)\/(.+)/.exec(fullName ?? "")?.[1] ?? null;
}
