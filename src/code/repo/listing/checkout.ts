import { join } from "node:path";
import { readGitConfig, withoutFilters } from "../git-config.ts";
import { type Git, runGit } from "../git.ts";
import { splitRecords } from "./listing.ts";

/** What git knows of one checkout, its submodules' contents aside. */
export interface Checkout {
  /** The records of `git ls-files --stage -v`. */
  tracked: string[];
  /** The name of another repository ends with `/`. */
  untracked: string[];
  changed: Set<string>;
  /** Files such as those of Git LFS, whose content on disk is not that of their blob. */
  filtered: Set<string>;
}

export async function readCheckout(git: Git, scope: string[]): Promise<Checkout> {
  const config = readGitConfig(git);

  async function listChanged(): Promise<string[]> {
    // "dirty" notices a submodule at another commit, but runs nothing under its config.
    const quiet = ["--untracked-files=no", "--ignore-submodules=dirty", "--no-renames"];
    const args = ["status", "--porcelain", "-z", ...quiet, ...scope];
    const status = await runGit(await withoutFilters(git, await config), args);
    return splitRecords(status).map((record) => record.slice(3));
  }

  async function listFiltered(): Promise<string[]> {
    if ((await config).filterDrivers.length === 0) return [];
    return listByRules(["--", ":(exclude,attr:!filter)"], () => listFiles(git, scope));
  }

  function listUntracked(): Promise<string[]> {
    const others = ["--others", "--exclude-standard", ...scope];
    return listByRules(others, async () => {
      const tracked = new Set(await listFiles(git, scope));
      const withNoIndex = { ...git, indexFile: join(git.directory, ".groundplan-no-index") };
      const onDisk = await listFiles(withNoIndex, others);
      return onDisk.filter((name) => !tracked.has(name.replace(/\/$/, "")));
    });
  }

  /**
   * Outside a sparse checkout, git takes ignore and attribute files from its index. In a partial
   * clone it may never have fetched them, and then it dies.
   */
  async function listByRules(args: string[], instead: () => Promise<string[]>): Promise<string[]> {
    try {
      return await listFiles(git, args);
    } catch (error) {
      if (!(await config).isPartialClone) throw error;
      return instead();
    }
  }

  const [changed, filtered, untracked, tracked] = await Promise.all([
    listChanged(),
    listFiltered(),
    listUntracked(),
    listFiles(git, ["--stage", "-v", ...scope]),
  ]);
  return { tracked, untracked, changed: new Set(changed), filtered: new Set(filtered) };
}

async function listFiles(git: Git, args: string[]): Promise<string[]> {
  return splitRecords(await runGit(git, ["ls-files", "-z", ...args]));
}
