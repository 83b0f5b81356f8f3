import { basename } from "node:path/posix";
import { remembered } from "../../../../base/lists.ts";
import { folderOf, foldersAbove } from "../../../../base/text/paths.ts";
import type { FilesCalled } from "../../language.ts";
import { type Fields, fieldsOf, readJson, stringsOf } from "../json.ts";
import { indexBy } from "../lists.ts";
import { joined, within } from "../paths.ts";
import { bestMatch, splitGlob } from "../patterns.ts";
import {
  belowOutput,
  exportedPaths,
  type NodePackages,
  splitSpecifier,
  withoutBuiltEnding,
} from "./packages.ts";

export const TSCONFIG =
  /(?:(?:[jt]s|typescript)[.-]?config[^/]*(?:\/[^/]+)?|(?:^|\/)typescript\/[^/]+)\.json$/;

/** What a tsconfig says of module names, once all that it extends is merged in. */
interface Options {
  baseUrl?: string;
  paths?: { map: Fields; folder: string };
  rootDir?: string;
  outDir?: string;
  rootDirs?: string[];
  moduleSuffixes?: string[];
  /** The folders and files of `include` and `files`. */
  covers?: string[];
}

/** What the configs over one file say. */
interface Tsconfig {
  /** Where `paths` sends a specifier, best first. */
  mapped: (specifier: string) => string[];
  /** Whether a pattern other than `*`, which fits any package too, maps it. */
  claims: (specifier: string) => boolean;
  baseUrls: string[];
  rootDirs: string[];
}

interface Tsconfigs {
  configFor: (from: string) => Tsconfig;
  /** What a path in a build's output may be made from. */
  sourcesOf: (built: string) => string[];
  moduleSuffixes: string[];
}

/** The files that a config may mean by `extends` and `references`. */
export function configsNamedIn(path: string, config: Fields, filesCalled: FilesCalled): string[] {
  const bases = stringsOf(config.extends);
  const byPath = [...bases, ...referencesOf(config)].flatMap((written) =>
    spellingsOf(joined(folderOf(path), written)),
  );
  // Where a package lies is not known yet. Files with a tsconfig's usual name are all read anyway.
  const inPackages = bases
    .filter((written) => !written.startsWith("."))
    .map((written) => `${basename(written, ".json")}.json`)
    .filter((name) => !TSCONFIG.test(name));
  return [...byPath, ...inPackages.flatMap(filesCalled)];
}

export function tsconfigsOf(
  settings: ReadonlyMap<string, string>,
  packages: NodePackages,
): Tsconfigs {
  const merged = new Map<string, Options>();

  function locate(from: string, written: string): string[] {
    const { name, subpath } = splitSpecifier(written.replace(/^.*\bnode_modules\//, ""));
    const home = packages.named(name, from);
    const bases = home ? exportedPaths(home, subpath).flat() : [joined(folderOf(from), written)];
    return bases
      .flatMap(spellingsOf)
      .filter((path) => settings.has(path))
      .slice(0, 1);
  }

  function load(path: string): Options {
    const known = merged.get(path);
    if (known) return known;
    // Cached before its bases are read, so that a cycle of `extends` ends.
    const options: Options = {};
    merged.set(path, options);
    const config = readJson(settings.get(path)!);
    for (const base of stringsOf(config.extends).flatMap((name) => locate(path, name)))
      Object.assign(options, load(base));
    const placed = (folder: string): string => joined(folderOf(path), folder);
    const written = fieldsOf(config.compilerOptions);
    for (const key of ["baseUrl", "rootDir", "outDir"] as const)
      for (const folder of stringsOf(written[key])) options[key] = placed(folder);
    const { paths, rootDirs, moduleSuffixes } = written;
    if (paths) options.paths = { map: fieldsOf(paths), folder: folderOf(path) };
    if (rootDirs) options.rootDirs = stringsOf(rootDirs).map(placed);
    if (moduleSuffixes) options.moduleSuffixes = stringsOf(moduleSuffixes);
    if (config.include ?? config.files)
      options.covers = [...stringsOf(config.include), ...stringsOf(config.files)].map((glob) =>
        placed(glob.includes("*") ? splitGlob(glob)[0] : glob),
      );
    return options;
  }

  const families = new Map<string, string[]>();
  /** A config, and all that it refers to, however indirectly. */
  function familyOf(path: string): string[] {
    return remembered(families, path, () => {
      const family = new Set([path]);
      for (const member of family)
        for (const written of referencesOf(readJson(settings.get(member)!)))
          for (const other of locate(member, written)) family.add(other);
      return [...family];
    });
  }

  const all = [
    ...new Set([...settings.keys()].filter((path) => TSCONFIG.test(path)).flatMap(familyOf)),
  ];
  const covering = indexBy(all, (path) => load(path).covers ?? []);
  const inFolder = indexBy(all, (path) => [folderOf(path)]);

  /** The configs that list the file, the most exact first, then those in the nearest folder that has any. */
  function governing(from: string, home: string | undefined): Options[] {
    const places = [from, ...foldersAbove(from)];
    const listing = places.flatMap((place) => covering.get(place) ?? []);
    const beside = home === undefined ? [] : inFolder.get(home)!;
    const isNear = (path: string): boolean =>
      beside.includes(path) || beside.some((own) => familyOf(own).includes(path));
    const main = beside.filter((path) => /(?:^|\/)[jt]sconfig\.json$/.test(path));
    return [...new Set([...listing.filter(isNear), ...main, ...beside, ...listing])].map(load);
  }

  const homes = new Set(
    all.filter((path) => /(?:^|\/)[jt]sconfig(?:\.base|\.app)?\.json$/.test(path)).map(folderOf),
  );
  function configFor(from: string): Tsconfig {
    const home = foldersAbove(from).find((folder) => homes.has(folder));
    const configs = governing(from, home);
    return {
      mapped: (specifier) =>
        configs.flatMap(({ baseUrl, paths }) => {
          const match = paths && bestMatch(paths.map, specifier);
          return match
            ? stringsOf(match.target).map((target) =>
                withConfigDir(joined(baseUrl ?? paths.folder, match.filled(target)), home),
              )
            : [];
        }),
      claims: (specifier) =>
        configs.some(({ paths }) => {
          const match = paths && bestMatch(paths.map, specifier);
          return match !== undefined && match.target !== paths?.map["*"];
        }),
      baseUrls: configs
        .flatMap(({ baseUrl }) => baseUrl ?? [])
        .map((url) => withConfigDir(url, home)),
      rootDirs: configs.flatMap(({ rootDirs = [] }) => rootDirs),
    };
  }

  const writing = indexBy(all, (path) =>
    stringsOf(load(path).outDir).map((folder) => withConfigDir(folder, folderOf(path))),
  );
  function sourcesOf(built: string): string[] {
    const declared = [built, ...foldersAbove(built)].flatMap((outDir) =>
      (writing.get(outDir) ?? []).flatMap((path) => {
        const { rootDir, covers = [] } = load(path);
        const roots = rootDir === undefined ? [...covers, folderOf(path)] : [rootDir];
        const below = withoutBuiltEnding(within(outDir, built));
        return roots.map((root) => joined(withConfigDir(root, folderOf(path)), below));
      }),
    );
    const home = packages.around(built)[0]?.folder ?? "";
    const usual = belowOutput(within(home, built)).map((below) => joined(home, "src", below));
    return [...declared, ...usual];
  }

  return {
    configFor,
    sourcesOf,
    moduleSuffixes: all.flatMap((path) => load(path).moduleSuffixes ?? []),
  };
}

/** `${configDir}` is the folder of the config in use, and not of the shared one that says it. */
function withConfigDir(path: string, folder = ""): string {
  const [, below] = path.split("${configDir}");
  return below === undefined ? path : joined(folder, below);
}

function referencesOf(config: Fields): string[] {
  return Object.values(fieldsOf(config.references)).flatMap((reference) =>
    stringsOf(fieldsOf(reference).path),
  );
}

function spellingsOf(base: string): string[] {
  return [base, `${base}.json`, joined(base, "tsconfig.json")];
}
