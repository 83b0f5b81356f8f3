import { lstatSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "./names-in.ts";

/** Every file below a folder that another process may be changing. */
export function filesUnder(folder: string): { path: string; bytes: number }[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats?.isDirectory() ? filesUnder(path) : { path, bytes: stats?.size ?? 0 };
  });
}

export function bytesUnder(folder: string): number {
  return filesUnder(folder).reduce((sum, { bytes }) => sum + bytes, 0);
}
