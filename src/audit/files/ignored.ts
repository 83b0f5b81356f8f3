import { posix } from "node:path";
import { readLines, type Snapshot } from "../../code/repo/snapshot.ts";

/** Those of the paths that git ignores. No snapshot holds them, so their absence says nothing. */
export async function ignoredAmong(
  snapshot: Snapshot,
  paths: readonly string[],
): Promise<Set<string>> {
  const ignored = new Set<string>();
  const folderOf = (file: string): string => file.slice(0, -".gitignore".length);
  const ignoreFiles = snapshot.files
    .map(({ path }) => path)
    .filter(
      (file) =>
        file.endsWith(".gitignore") &&
        posix.basename(file) === ".gitignore" &&
        paths.some((path) => path.startsWith(folderOf(file))),
    );
  if (ignoreFiles.length === 0) return ignored;

  const [{ default: ignore }, rulesByFile] = await Promise.all([
    import("ignore"),
    readLines(snapshot, ignoreFiles),
  ]);
  for (const [file, lines] of rulesByFile) {
    const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(lines);
    const folder = folderOf(file);
    for (const path of paths)
      if (path.startsWith(folder) && path !== folder && rules.ignores(path.slice(folder.length)))
        ignored.add(path);
  }
  return ignored;
}
