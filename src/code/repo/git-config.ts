import { isUtf8 } from "node:buffer";
import { badInput } from "../../base/errors.ts";
import { type Git, gitVersion, tryGit } from "./git.ts";

/** The parts of a repository's config that change how it can be read safely. */
export interface GitConfig {
  filterDrivers: string[];
  isPartialClone: boolean;
}

export async function readGitConfig(git: Git): Promise<GitConfig> {
  const wanted = String.raw`^(filter\.|remote\..*\.promisor$|extensions\.partialclone$)`;
  const { stdout } = await tryGit(git, ["config", "-z", "--name-only", "--get-regexp", wanted]);
  if (!isUtf8(stdout))
    throw unsafeFilters("one has a name that is not UTF-8", "Rename that filter");

  const keys = stdout.toString().split("\0").filter(Boolean);
  const filters = keys.filter((key) => key.startsWith("filter."));
  return {
    filterDrivers: [...new Set(filters.map((key) => key.slice(0, key.lastIndexOf("."))))],
    isPartialClone: filters.length < keys.length,
  };
}

/** `git status` runs clean filters. No switch stops them all, so each is blanked by name. */
export async function withoutFilters(git: Git, { filterDrivers }: GitConfig): Promise<Git> {
  if (filterDrivers.length === 0) return git;

  const [major = 0, minor = 0] = (await gitVersion()).split(".").map(Number);
  if (major === 2 && minor < 31)
    throw unsafeFilters("this git is too old", "Install git 2.31 or later");
  const settings = filterDrivers.flatMap((driver): [string, string][] => [
    [`${driver}.clean`, ""],
    [`${driver}.process`, ""],
    [`${driver}.required`, "false"],
  ]);
  return { ...git, settings };
}

function unsafeFilters(cause: string, remedy: string): Error {
  return badInput(
    "unsafe_filters",
    `This repository's git filters can't be kept from running: ${cause}.`,
    `${remedy}, or read the last commit with --ref HEAD.`,
  );
}
