import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { filesUnder } from "../../../base/disk/files-under.ts";
import { writeAtomically } from "../../../base/disk/write-atomically.ts";
import type { Controls } from "../../../base/progress.ts";
import { askGit, type Git, runGit, tryGit } from "../git.ts";

/** A bare repository in the cache. It has no remote, so it holds no address and no login. */
export interface Mirror {
  /** Its cache entry, which holds the repository, claims on it and notes about it. */
  entry: string;
  root: string;
  git: Git;
  /** The most that one fetch may bring. */
  maxBytes: number;
  controls: Controls;
}

/** `user`: the user name that the host accepted. `no-history`: the size limit that the history exceeded. */
type Note = "user" | "no-history";

const SETTINGS = [
  // One pack for each fetch: its size can be watched, and half of one is never read.
  ["fetch.unpackLimit", "1"],
  ["maintenance.auto", "false"],
  ["gc.autoDetach", "false"],
] as const;

export function mirrorAt(entry: string, maxMb: number, controls: Controls): Mirror {
  const root = join(entry, "git");
  // Told where the repository is, git never looks for one around the cache, even before it exists.
  const git: Git = {
    directory: dirname(process.execPath),
    variables: { GIT_DIR: root },
    settings: SETTINGS,
    signal: controls.signal,
  };
  return { entry, root, git, maxBytes: maxMb * 2 ** 20, controls };
}

/** The commit that `name` stands for, if the mirror has every one of its files and its history. */
export async function wholeCommit({ git }: Mirror, name: string): Promise<string | undefined> {
  const verify = ["rev-parse", "--verify", "--quiet", "--end-of-options"];
  const commit = await askGit(git, [...verify, `${name}^{commit}`]);
  if (commit === undefined) return undefined;
  const [files, history] = await Promise.all([
    tryGit(git, ["rev-list", "--quiet", "--objects", "--no-walk", commit]),
    tryGit(git, ["rev-list", "--quiet", commit, "--not", "--all"]),
  ]);
  return files.ok && history.ok ? commit : undefined;
}

/** Removes what a killed fetch left, and creates the repository if it is missing. The caller must hold the lock. */
export async function prepare(mirror: Mirror, idLength: number): Promise<void> {
  removeUnfinished(mirror);
  const format = `--object-format=${idLength === 64 ? "sha256" : "sha1"}`;
  await runGit(mirror.git, ["init", "--quiet", "--bare", "--template=", format]);
}

export function removeUnfinished({ root }: Mirror): void {
  for (const { path } of filesUnder(root)) {
    if (/^tmp_|\.(?:lock|keep)$/.test(basename(path))) rmSync(path, { force: true });
  }
}

export function discard({ root }: Mirror): void {
  rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}

export function recall({ entry }: Mirror, note: Note): string | undefined {
  const file = join(entry, note);
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

export function remember({ entry }: Mirror, note: Note, value: string): void {
  writeAtomically(join(entry, note), value, { disposable: true });
}
