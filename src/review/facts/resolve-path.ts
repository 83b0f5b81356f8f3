import { normalPath, presenceOf } from "../../code/repo/paths.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";

export type PathKind =
  | { is: "file" | "folder"; path: string }
  | { is: "missing_file" | "never_read"; path?: undefined };

const LINES = /(?::\d+(?:-\d+)?|#L\d+(?:-L?\d+)?)$/;

/** Tells what a path, as a model wrote it, names in the snapshot or among the `removed` files. */
export function pathResolver(
  snapshot: Snapshot,
  removed: readonly string[] = [],
): (written: string) => PathKind {
  const files = new Set([
    ...[...snapshot.files, ...snapshot.unread].map(({ path }) => path),
    ...removed,
  ]);
  return (written) => {
    const path = files.has(written) ? written : normalPath(snapshot, written.replace(LINES, ""));
    if (snapshot.hides(path)) return { is: "never_read" };
    if (files.has(path)) return { is: "file", path };
    const isFolder =
      path === "." ||
      presenceOf(snapshot, path) === "present" ||
      removed.some((file) => file.startsWith(`${path}/`));
    return isFolder ? { is: "folder", path } : { is: "missing_file" };
  };
}
