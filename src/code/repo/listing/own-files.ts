import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";
import { IN_USERS_FOLDER } from "../../../base/disk/claims.ts";

/**
 * Tells which paths are Groundplan's own, and so no part of any snapshot: `.groundplan/`, and the
 * cache and stored checks too, where the user keeps them inside the repository, as CI jobs do.
 */
export function ownFiles(root: string, kept: readonly string[]): (path: string) => boolean {
  const inside = kept
    .filter((path) => existsSync(path))
    .map((path) => relative(root, realpathSync.native(path)).replaceAll(sep, "/"))
    .filter((path) => path !== "" && !path.startsWith("../") && !isAbsolute(path));
  return (path) =>
    (path.includes(".groundplan/") && /(?:^|\/)\.groundplan\//.test(path)) ||
    path.includes(`${IN_USERS_FOLDER}.`) ||
    inside.some((own) => path === own || path.startsWith(`${own}/`));
}
