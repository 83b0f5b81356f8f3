import { type Fields, fieldsOf, readJson, stringsOf } from "./json.ts";
import { exportedPaths, type NodePackages, splitSpecifier } from "./node-packages.ts";
import { folderOf, foldersAbove, joined } from "./paths.ts";
import { mappedTargets } from "./patterns.ts";

/** What a tsconfig says of module names, once all that it extends is merged in. */
interface Aliases {
  baseUrl?: string;
  paths?: { map: Fields; folder: string };
}

/** Gives the places where the tsconfig or jsconfig over a file sends a specifier, best first. */
export function aliasesOf(
  settings: ReadonlyMap<string, string>,
  packages: NodePackages,
): (from: string, specifier: string) => { mapped: string[]; underBase: string[] } {
  const merged = new Map<string, Aliases>();
  const byFolder = new Map<string, Aliases[]>();

  function locate(from: string, written: string): string[] {
    const { name, subpath } = splitSpecifier(written);
    const home = packages.named(name, from);
    const bases = home ? exportedPaths(home, subpath) : [joined(folderOf(from), written)];
    const candidates = bases.flatMap((base) => [
      base,
      `${base}.json`,
      joined(base, "tsconfig.json"),
    ]);
    return candidates.filter((path) => settings.has(path)).slice(0, 1);
  }

  function load(path: string): Aliases {
    const known = merged.get(path);
    if (known) return known;
    // Cached before its bases are read, so that a cycle of `extends` ends.
    const aliases: Aliases = {};
    merged.set(path, aliases);
    const config = readJson(settings.get(path)!);
    for (const base of stringsOf(config.extends).flatMap((written) => locate(path, written)))
      Object.assign(aliases, load(base));
    const { baseUrl, paths } = fieldsOf(config.compilerOptions);
    if (typeof baseUrl === "string") aliases.baseUrl = joined(folderOf(path), baseUrl);
    if (paths) aliases.paths = { map: fieldsOf(paths), folder: folderOf(path) };
    return aliases;
  }

  /** The nearest config, then those beside it that it refers to, as Vite's tsconfig.app.json. */
  function governing(from: string): Aliases[] {
    const path = foldersAbove(from)
      .flatMap((folder) => [joined(folder, "tsconfig.json"), joined(folder, "jsconfig.json")])
      .find((candidate) => settings.has(candidate));
    if (path === undefined) return [];
    const referred = Object.values(fieldsOf(readJson(settings.get(path)!).references))
      .flatMap((reference) => stringsOf(fieldsOf(reference).path))
      .flatMap((written) => locate(path, written))
      .filter((other) => folderOf(other) === folderOf(path));
    return [path, ...referred].map(load);
  }

  return (from, specifier) => {
    const configs = byFolder.get(folderOf(from)) ?? governing(from);
    byFolder.set(folderOf(from), configs);
    return {
      mapped: configs.flatMap(({ baseUrl, paths }) =>
        paths
          ? mappedTargets(paths.map, specifier, stringsOf).map((target) =>
              inFolder(baseUrl ?? paths.folder, target, from),
            )
          : [],
      ),
      underBase: configs.flatMap(({ baseUrl }) =>
        baseUrl === undefined ? [] : joined(baseUrl, specifier),
      ),
    };
  };

  function inFolder(folder: string, target: string, from: string): string {
    const [, belowConfig] = target.split("${configDir}");
    if (belowConfig === undefined) return joined(folder, target);
    return joined(
      foldersAbove(from).find((above) => settings.has(joined(above, "tsconfig.json"))) ?? folder,
      belowConfig,
    );
  }
}
