import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../errors.ts";
import { namesIn } from "./names-in.ts";

/** For a user's own folder, where a lapsed claim must not be confused with a file of theirs. */
export const IN_USERS_FOLDER = ".groundplan-writing";

/**
 * A claim on a folder is an empty file in it, `PURPOSE.PID.TAG`. It expires when its process ends, so a kill
 * leaves no stale lock, and also after a time, since process ids are reused.
 */
const LAPSES_AFTER_MS = {
  reading: 60 * 60_000,
  writing: 2 * 60_000,
  [IN_USERS_FOLDER]: 2 * 60_000,
};

export type Purpose = keyof typeof LAPSES_AFTER_MS;

/** Makes or renews a claim, and gives its file. */
export function claim(folder: string, purpose: Purpose, tag = "0"): string {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = join(folder, `${purpose}.${process.pid}.${tag}`);
  writeFileSync(file, "", { mode: 0o600 });
  return file;
}

/** The files of the claims that hold. Those that have lapsed are removed. */
export function claimsOn(folder: string, purpose: Purpose): string[] {
  const holding: string[] = [];
  for (const name of namesIn(folder).filter((file) => file.startsWith(`${purpose}.`))) {
    const file = join(folder, name);
    const madeAt = lstatSync(file, { throwIfNoEntry: false })?.mtimeMs;
    if (madeAt === undefined) continue;
    const isRecent = Date.now() - madeAt < LAPSES_AFTER_MS[purpose];
    const pid = Number(name.slice(purpose.length).split(".")[1]);
    if (isRecent && isRunning(pid)) holding.push(file);
    else rmSync(file, { force: true });
  }
  return holding;
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only tests whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}
