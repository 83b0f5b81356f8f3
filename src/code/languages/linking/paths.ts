import { posix } from "node:path";

/** The root is the empty string. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function joined(...parts: string[]): string {
  return posix.join(".", ...parts).replace(/^\.\/?$|\/$/, "");
}

/** The folders that hold a path, nearest first, up to the root. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  while (folders.at(-1) !== "") folders.push(folderOf(folders.at(-1)!));
  return folders;
}

/** Those of the candidates that share the most folders with `from`. */
export function nearest(from: string, candidates: readonly string[]): readonly string[] {
  if (candidates.length < 2) return candidates;
  for (const folder of foldersAbove(from)) {
    const inside = candidates.filter((path) => path.startsWith(`${folder}/`));
    if (inside.length > 0) return inside;
  }
  return candidates;
}
