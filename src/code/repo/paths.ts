import { posix } from "node:path";
import type { Snapshot } from "./snapshot.ts";

/** A path as a person or a model wrote it, as a snapshot would have it. */
export function normalPath({ root, files }: Snapshot, written: string): string {
  const slashed = written.trim().replaceAll("\\", "/");
  // The normalising below would break a real name that has a backslash, or a space at one end.
  if (slashed !== written && files.some(({ path }) => path === written)) return written;
  const rootPrefix = `${root.replaceAll("\\", "/")}/`;
  const relative = slashed.startsWith(rootPrefix) ? slashed.slice(rootPrefix.length) : slashed;
  return posix.normalize(relative).replace(/(?<=.)\/$/, "");
}

export type Presence = "present" | "absent" | "outside" | "unknown";

/** `unknown` wherever we could not look: that is never taken for absence. */
export function presenceOf(snapshot: Snapshot, path: string): Presence {
  if (/^(?:\.\.(?:\/|$)|\/|[a-z]:\/)/i.test(path)) return "outside";
  if (snapshot.hides(path)) return "unknown";
  const isAtOrBelow = (file: { path: string }): boolean =>
    file.path === path || file.path.startsWith(`${path}/`);
  if (snapshot.files.some(isAtOrBelow) || snapshot.unread.some(isAtOrBelow)) return "present";

  const isOutOfView = snapshot.folder !== null && !path.startsWith(`${snapshot.folder}/`);
  return isOutOfView || snapshot.unread.some((file) => path.startsWith(`${file.path}/`))
    ? "unknown"
    : "absent";
}
