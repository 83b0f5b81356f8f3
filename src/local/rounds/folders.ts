import { lstatSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../../base/disk/names-in.ts";

/** A closed round is a folder, `rounds/N/`, beside the review and the plans. */

export const ROUND_FILE = "round.json";

export function roundFolder(project: string, number: number): string {
  return join(project, "rounds", String(number));
}

/** The one after the last that was closed. A link may have been committed, so none is followed. */
export function currentRound(project: string): number {
  const rounds = join(project, "rounds");
  if (!isOwn(rounds, "isDirectory")) return 1;
  const closed = namesIn(rounds).filter(
    (name) =>
      /^[1-9]\d{0,5}$/.test(name) &&
      isOwn(join(rounds, name), "isDirectory") &&
      isOwn(join(rounds, name, ROUND_FILE), "isFile"),
  );
  return Math.max(0, ...closed.map(Number)) + 1;
}

function isOwn(path: string, kind: "isFile" | "isDirectory"): boolean {
  try {
    return lstatSync(path)[kind]();
  } catch {
    return false;
  }
}
