import { normalPath, presenceOf } from "../../code/repo/paths.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";

export type Place =
  | { is: "file" | "folder"; path: string }
  | { is: "missing_file" | "never_read"; path?: undefined };

const LINES = /(?::\d+(?:-\d+)?|#L\d+(?:-L?\d+)?)$/;

/** Gives the function that tells what a path, as a model wrote it, names in the snapshot. */
export function placeFinder(snapshot: Snapshot): (written: string) => Place {
  const files = new Set([...snapshot.files, ...snapshot.unread].map(({ path }) => path));
  return (written) => {
    const path = files.has(written) ? written : normalPath(snapshot, written.replace(LINES, ""));
    if (snapshot.hides(path)) return { is: "never_read" };
    if (files.has(path)) return { is: "file", path };
    const isFolder = path === "." || presenceOf(snapshot, path) === "present";
    return isFolder ? { is: "folder", path } : { is: "missing_file" };
  };
}
