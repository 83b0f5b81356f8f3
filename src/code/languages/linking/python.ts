import type { Import } from "../facts.ts";
import type { LinkTarget, Linker, LinksOf, Project } from "../language.ts";
import { indexBy } from "./lists.ts";
import { folderOf, foldersAbove, joined, nearest } from "./paths.ts";
import { STANDARD_MODULES } from "./python-standard.ts";

const MODULE_ENDINGS = ["/__init__.py", ".py", "/__init__.pyi", ".pyi", ".pyx"];

/** Code is run from a folder with one of these, even if a stray `__init__.py` lies there too. */
const PROJECT_FILES = ["pyproject.toml", "requirements.txt", "manage.py"];

export const pythonLinker: Linker = { ecosystem: "pypi", isByName: false, prepare };

function prepare({ paths, files }: Project): LinksOf {
  const foldersWithCode = new Set(
    [...paths].filter((path) => path.endsWith(".py")).flatMap(foldersAbove),
  );
  const isPackage = (folder: string): boolean => paths.has(joined(folder, "__init__.py"));
  const moduleAt = (base: string): string | undefined =>
    MODULE_ENDINGS.map((ending) => joined(base + ending)).find((path) => paths.has(path));

  // Any top-level package may be installed, wherever it is in a monorepo.
  const topPackages = indexBy(
    new Set([...files.keys()].flatMap(foldersAbove).filter(isInstallable)),
    (folder) => [folder.slice(folder.lastIndexOf("/") + 1)],
  );

  function isInstallable(folder: string): boolean {
    if (folder === "" || foldersAbove(folder).some(isPackage)) return false;
    return isPackage(folder) || /(?:^|\/)src$/.test(folderOf(folder));
  }

  /** Where `sys.path` may point for this file, most likely first. */
  function rootsFor(from: string, top: string): string[] {
    const above = foldersAbove(from);
    return [
      ...above.filter(
        (folder) =>
          !isPackage(folder) || PROJECT_FILES.some((name) => paths.has(joined(folder, name))),
      ),
      ...nearest(from, topPackages.get(top) ?? []).map(folderOf),
      // A script's own folder is on the path even where it is a package.
      ...(files.get(from)!.isMain ? above.slice(0, 1) : []),
      "",
    ];
  }

  function find(base: string, alias: string | undefined): string | undefined {
    return (alias === undefined ? undefined : moduleAt(joined(base, alias))) ?? moduleAt(base);
  }

  function link(from: string, { specifier, alias }: Import): LinkTarget[] {
    const dots = /^\.*/.exec(specifier)![0].length;
    const parts = specifier.slice(dots).split(".");
    const top = parts[0]!;
    if (dots === 0 && (STANDARD_MODULES.has(top) || top === "__main__" || top === "_thread"))
      return [];

    const roots = dots > 0 ? [joined(folderOf(from), "../".repeat(dots - 1))] : rootsFor(from, top);
    for (const root of roots) {
      const file = find(joined(root, ...parts), alias);
      // `import redis` in a redis.py means the library.
      if (file !== undefined && (file !== from || dots > 0 || parts.length > 1)) return [{ file }];
    }
    const home = dots > 0 ? roots[0] : roots.find((root) => isPackage(joined(root, top)));
    if (home === undefined) {
      const isNamespace = roots.some((root) => foldersWithCode.has(joined(root, ...parts)));
      return top.startsWith("_") || (isNamespace && parts.length > 1) ? [] : [{ outside: top }];
    }
    const expectedAt = joined(home, ...parts);
    return find(expectedAt, alias)
      ? []
      : [{ unresolved: specifier, expectedAt: `${expectedAt}.py` }];
  }

  return (path, { imports }) => imports.flatMap((imported) => link(path, imported));
}
