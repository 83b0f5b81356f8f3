import { basename } from "node:path/posix";
import { folderOf, foldersAbove } from "../../../base/text/paths.ts";
import type { Import } from "../facts.ts";
import type { LinkTarget, Linker, LinksOf, Project } from "../language.ts";
import { indexBy } from "./lists.ts";
import { joined, nearestFirst } from "./paths.ts";
import { addonsIn, isLambdaLayer, layoutOf, PYTHON_SETTINGS } from "./python-layouts.ts";
import { STANDARD_MODULES } from "./python-standard.ts";

const MODULE_ENDINGS = ["/__init__.py", ".py", "/__init__.pyi", ".pyi", ".pyx"];

/** Code is run from a folder with one of these, even if a stray `__init__.py` lies there too. */
const PROJECT_FILES = ["pyproject.toml", "setup.py", "requirements.txt", "manage.py"];

export const pythonLinker: Linker = {
  ecosystem: "pypi",
  settings: PYTHON_SETTINGS,
  isByName: false,
  prepare,
};

/** The folder that a relative import starts from. */
function startOf(from: string, specifier: string): string {
  return joined(folderOf(from), "../".repeat(/^\.+/.exec(specifier)![0].length - 1));
}

function prepare({ paths, files, settings }: Project): LinksOf {
  const code = [...paths].filter((path) => /\.py[ix]?$/.test(path));
  const foldersWithCode = new Set(code.flatMap(foldersAbove));
  const isPackage = (folder: string): boolean => paths.has(joined(folder, "__init__.py"));
  const isProject = (folder: string): boolean =>
    PROJECT_FILES.some((name) => paths.has(joined(folder, name)));
  const moduleAt = (base: string): string | undefined =>
    MODULE_ENDINGS.map((ending) => joined(base + ending)).find((path) => paths.has(path));

  /** What a file adds to `sys.path`. How far up it starts is computed, so any folder above may be meant. */
  function addedBy(path: string): string[] {
    return files
      .get(path)!
      .imports.filter(({ form }) => form === "search-path")
      .flatMap(({ specifier }) => foldersAbove(path).map((folder) => joined(folder, specifier)))
      .filter((folder) => foldersWithCode.has(folder));
  }

  const layouts = Array.from(settings, ([path, text]) => layoutOf(path, text));
  const renamed = indexBy(
    [...layouts.flatMap((layout) => layout.renamed), ...addonsIn(code)],
    ([name]) => [name.split(".").at(-1)!],
  );
  const roots = new Set([
    ...layouts.flatMap((layout) => layout.roots),
    ...[...foldersWithCode].filter(isLambdaLayer),
    // Any entry point's `sys.path` holds for the modules that it loads.
    ...[...files.keys()].flatMap((path) =>
      addedBy(path).filter((folder) => !path.startsWith(`${folder}/`)),
    ),
  ]);

  const ownNames = new Set(layouts.map(({ name }) => name));
  const required = new Set(
    layouts.flatMap((layout) => layout.required).filter((name) => !ownNames.has(name)),
  );

  /** Any top-level package may be installed, wherever it is in a monorepo. */
  function isInstallable(folder: string): boolean {
    const above = folderOf(folder);
    if (roots.has(above)) return true;
    if (isPackage(folder)) return isProject(above) || !isInPackage(folder);
    return isProject(above) || (/(?:^|\/)src$/.test(above) && !isInPackage(folder));
  }

  /** In a package, or in a namespace that a project installs. */
  function isInPackage(folder: string): boolean {
    const above = foldersAbove(folder);
    const top = above.findIndex((outer) => roots.has(outer) || isProject(outer));
    return above.some(isPackage) || (top > 0 && roots.has(above[top]!));
  }

  const isTopPackage = (folder: string): boolean => isPackage(folder) && isInstallable(folder);

  const installed = indexBy(
    new Set([
      ...[...new Set([...files.keys()].flatMap(foldersAbove))].filter(
        (folder) => folder !== "" && isInstallable(folder),
      ),
      ...code.filter((path) => roots.has(folderOf(path))).map((path) => path.replace(/\.\w+$/, "")),
      ...layouts.flatMap(({ modules }) => modules),
    ]),
    (base) => [basename(base)],
  );

  /** Each name that an import spells out, and for a relative one, the name of the folder that it starts from. */
  const mentioned = new Set(
    [...files].flatMap(([path, { imports }]) =>
      imports.flatMap(({ specifier, form }) => {
        if (form) return [];
        return specifier.startsWith(".")
          ? [basename(startOf(path, specifier))]
          : specifier.split(".");
      }),
    ),
  );
  /** Nothing imports it as a package, so a server such as uvicorn or Streamlit is started inside it. */
  const isRunInside = (folder: string): boolean =>
    isTopPackage(folder) && !mentioned.has(basename(folder));

  /** Where `sys.path` may point for this file, most likely first. */
  function rootsFor(from: string, top: string): string[] {
    const above = foldersAbove(from);
    const starts = [
      ...above.filter((folder) => !isPackage(folder) || isProject(folder)),
      ...addedBy(from),
      ...nearestFirst(from, installed.get(top) ?? []).map(folderOf),
      // A script's own folder is on the path even where it is a package.
      ...(files.get(from)!.isMain ? above.slice(0, 1) : []),
      "",
      ...above.filter(isRunInside),
    ];
    // Code that wraps a library is often named after it. Only a sure root can hide the library.
    const isLibrary = (root: string): boolean =>
      required.has(top.toLowerCase()) ||
      (files
        .get(joined(root, `${top}.py`))
        ?.imports.some(({ specifier }) => specifier.split(".")[0] === top) ??
        false);
    return starts.filter(
      (root) => root === "" || roots.has(root) || isProject(root) || !isLibrary(root),
    );
  }

  /** Distributions that share a package the old way each have such an `__init__.py`. */
  function extendsPath(path: string): boolean {
    return (
      files
        .get(path)
        ?.imports.some(({ specifier }) => /^pkg(?:util|_resources)$/.test(specifier)) ?? false
    );
  }

  function link(from: string, { specifier, alias }: Import): LinkTarget[] {
    const dots = /^\.*/.exec(specifier)![0].length;
    const parts = specifier.slice(dots).split(".");
    const top = parts[0]!;
    if (dots === 0 && (STANDARD_MODULES.has(top) || top === "__main__" || top === "_thread"))
      return [];

    const starts = dots > 0 ? [startOf(from, specifier)] : rootsFor(from, top);
    const moved = parts
      .toReversed()
      .flatMap((part) => renamed.get(part) ?? [])
      .filter(([name]) => `${specifier}.`.startsWith(`${name}.`))
      .map(([name, folder]) => joined(folder, ...specifier.slice(name.length).split(".")));
    const bases = [...moved, ...starts.map((root) => joined(root, ...parts))];
    const inside = (base: string): string[] => {
      const submodule = alias === undefined ? undefined : moduleAt(joined(base, alias));
      const file = submodule ?? moduleAt(base);
      // `import redis` in a redis.py means the library.
      const isLibrary =
        submodule === undefined && file === from && dots === 0 && parts.length === 1;
      return file === undefined || isLibrary ? [] : [file];
    };
    const found = bases.flatMap(inside);
    const file = extendsPath(found[0] ?? "")
      ? (found.find((path) => !path.endsWith(`${parts.at(-1)}/__init__.py`)) ?? found[0])
      : found[0];
    if (file !== undefined) return [{ file }];

    const home = dots > 0 ? starts[0] : starts.find((root) => isTopPackage(joined(root, top)));
    const expectedAt = moved[0] ?? (home === undefined ? undefined : joined(home, ...parts));
    if (expectedAt !== undefined)
      return moduleAt(expectedAt) || (alias === undefined && foldersWithCode.has(expectedAt))
        ? []
        : [{ unresolved: specifier, expectedAt: `${expectedAt}.py` }];
    return top.startsWith("_") ? [] : outsideNamespace(starts, parts, alias);
  }

  /** Others may add to a namespace that is also ours. Their package is then named by its own part too. */
  function outsideNamespace(
    starts: readonly string[],
    parts: readonly string[],
    alias?: string,
  ): LinkTarget[] {
    const names = alias === undefined ? parts : [...parts, alias];
    const foldersOf = (count: number): string[] =>
      starts
        .map((root) => joined(root, ...names.slice(0, count)))
        .filter((folder) => foldersWithCode.has(folder));
    const isNamespace =
      foldersOf(1).some((folder) => roots.has(folderOf(folder))) ||
      (parts.length > 1 && foldersOf(2).length > 0);
    if (!isNamespace) return [{ outside: parts[0]! }];
    const foreign = names.findIndex((_, at) => foldersOf(at + 1).length === 0);
    if (foreign < 0) return [];
    const home = foldersOf(foreign).find(isPackage);
    return home === undefined
      ? [{ outside: names.slice(0, foreign + 1).join(".") }]
      : [
          {
            unresolved: parts.join("."),
            expectedAt: `${joined(home, ...names.slice(foreign))}.py`,
          },
        ];
  }

  return (path, { imports }) =>
    imports.flatMap((imported) => (imported.form ? [] : link(path, imported)));
}
