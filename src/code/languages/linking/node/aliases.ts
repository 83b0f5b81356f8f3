import { ranked } from "../../../../base/lists.ts";
import { foldersAbove } from "../../../../base/text/paths.ts";
import { indexBy } from "../lists.ts";
import { joined, nearest } from "../paths.ts";
import type { Alias } from "./alias.ts";
import { BUNDLER_CONFIG, readBundlerConfig } from "./bundler-config.ts";
import { IMPORT_MAP, readImportMaps } from "./import-maps.ts";
import { type NodePackages, withoutBuiltEnding } from "./packages.ts";
import { TSCONFIG } from "./tsconfig.ts";

/** These swap real packages for stand-ins, so they speak only of names that no dependency has. */
const FOR_TESTS = /jest|vitest|karma|cypress|playwright|storybook|package\.json$/;

interface Rules {
  scope: string;
  /** What its paths may start from. A config need not spell that out. */
  bases: string[];
  aliases: Alias[];
  roots: string[];
  suffixes: string[];
  entries: [name: string, path: string][];
  isForTests: boolean;
}

interface Rewritten {
  /** Paths in the repository, best first. */
  places: string[];
  /** What it becomes if it is no path: a package's name, or a URL. */
  specifiers: string[];
}

interface Aliases {
  /** Undefined if no rule fits. */
  rewrite: (specifier: string, isDependency: boolean) => Rewritten | undefined;
  roots: string[];
}

/** Gives what the configs and import maps over a file say, the nearest first. */
export function aliasesOf(
  settings: ReadonlyMap<string, string>,
  packages: NodePackages,
): {
  aliasesFor: (from: string) => Aliases;
  /** What the package in a folder builds a file from. An entry with no name is its main module. */
  entriesFor: (home: string, built: string, isMain: boolean) => string[];
  suffixes: string[];
} {
  const all = [...settings].flatMap(([path, text]): Rules[] => {
    const home = packages.around(path)[0]?.folder ?? "";
    const bases = foldersAbove(path).filter((folder) => folder.length >= home.length);
    const usual = {
      scope: home,
      bases,
      aliases: [],
      roots: [],
      suffixes: [],
      entries: [],
      isForTests: FOR_TESTS.test(path),
    };
    if (BUNDLER_CONFIG.test(path) || path.endsWith("package.json")) {
      const config = readBundlerConfig(path, settings);
      return [{ ...usual, ...config, bases: [...new Set([...bases, ...config.bases])] }];
    }
    // Any other JSON is here because a config names it.
    return IMPORT_MAP.test(path) || (path.endsWith(".json") && !TSCONFIG.test(path))
      ? readImportMaps(path, text).map((map) => ({ ...usual, ...map }))
      : [];
  });
  const byScope = indexBy(
    all
      .filter(({ aliases, roots }) => aliases.length + roots.length > 0)
      .toSorted((a, b) => Number(a.isForTests) - Number(b.isForTests)),
    ({ scope }) => [scope],
  );

  function aliasesFor(from: string): Aliases {
    const scopes = [from, ...foldersAbove(from)].map((scope) => byScope.get(scope) ?? []);
    return {
      rewrite(specifier, isDependency) {
        for (const rules of scopes) {
          const fitting = rules
            .filter(({ isForTests }) => !(isForTests && isDependency))
            .flatMap(({ aliases, bases }) =>
              aliases.flatMap((alias) => {
                const targets = alias(specifier);
                return targets ? [{ targets, bases }] : [];
              }),
            );
          if (fitting.length > 0) return rewritten(fitting, from);
        }
        return undefined;
      },
      roots: scopes
        .flat()
        .flatMap(({ roots, bases }) => roots.flatMap((root) => placesOf(root, bases))),
    };
  }

  const builds = indexBy(all, ({ scope, isForTests }) => (isForTests ? [] : [scope]));
  function entriesFor(home: string, built: string, isMain: boolean): string[] {
    return (builds.get(home) ?? []).flatMap(({ entries, bases }) =>
      entries
        .filter(([name]) => (name === "" ? isMain : withoutBuiltEnding(built).endsWith(`/${name}`)))
        .flatMap(([, path]) => placesOf(path, bases)),
    );
  }

  return { aliasesFor, entriesFor, suffixes: all.flatMap(({ suffixes }) => suffixes) };
}

function rewritten(fitting: { targets: string[]; bases: string[] }[], from: string): Rewritten {
  const places = fitting.map(({ targets, bases }) =>
    targets.flatMap((target) => placesOf(target, bases)),
  );
  // Several builds of one package may give a name their own meaning. The file's own is the nearest.
  const closest = new Set(
    nearest(
      from,
      places.flatMap((own) => own[0] ?? []),
    ),
  );
  return {
    places: ranked(places, ([first = ""]) => closest.has(first)).flat(),
    specifiers: fitting
      .flatMap(({ targets }) => targets)
      .map((target) => target.replace(/^.*\bnode_modules\//, ""))
      .filter((target) => !/^[./]/.test(target)),
  };
}

function placesOf(target: string, bases: readonly string[]): string[] {
  if (/^\w+:|\bnode_modules\b/.test(target)) return [];
  return bases.map((base) => joined(base, target.replace("<rootDir>", ".")));
}
