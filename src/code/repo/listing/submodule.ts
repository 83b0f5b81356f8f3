import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { askGit, type Git } from "../git.ts";

/** Git for the submodule at `path`, or `undefined` if it is not checked out there. */
export async function openSubmodule(git: Git, path: string): Promise<Git | undefined> {
  const directory = join(git.directory, path);
  if (!existsSync(join(directory, ".git")) || !lstatSync(directory).isDirectory()) return undefined;

  // Where `.git` is broken, git fails, or goes up and answers for the repository around it.
  const submodule = { ...git, directory };
  const place = await askGit(submodule, ["rev-parse", "--is-inside-work-tree", "--show-cdup"]);
  return place === "true" ? submodule : undefined;
}
