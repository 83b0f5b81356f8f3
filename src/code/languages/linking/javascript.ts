import { isBuiltin } from "node:module";
import type { LinkTarget, Linker, LinksOf, Project } from "../language.ts";
import {
  dependsOn,
  exportedPaths,
  nodePackagesOf,
  privatePaths,
  splitSpecifier,
} from "./node-packages.ts";
import { folderOf, joined } from "./paths.ts";
import { aliasesOf } from "./tsconfig.ts";

const EXTENSIONS = [
  ".ts",
  ".tsx",
  ".d.ts",
  ".js",
  ".jsx",
  ".mjs",
  ".cjs",
  ".mts",
  ".cts",
  ".vue",
  ".svelte",
  ".json",
];
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*$/;
/** Aliases that bundlers and frameworks set in code, or in files that are not committed. */
const CUSTOMARY_ALIASES: readonly [prefix: RegExp, folders: string[]][] = [
  [/^[@~]{1,2}\//, ["src", "", "app"]],
  [/^\$lib(?:\/|$)/, ["src/lib"]],
  [/^@site\//, [""]],
];

export const javascriptLinker: Linker = {
  ecosystem: "npm",
  settings: /(?:^|\/)package\.json$|(?:[jt]s|typescript)[.-]?config[^/]*(?:\/[^/]+)?\.json$/,
  isByName: false,
  prepare,
};

function prepare({ paths, settings }: Project): LinksOf {
  const packages = nodePackagesOf(settings);
  const aliasesFor = aliasesOf(settings, packages);

  function fileAt(base: string): string | undefined {
    return [...typedTwinsOf(base), base, ...EXTENSIONS.map((extension) => base + extension)].find(
      (path) => paths.has(path),
    );
  }

  function indexOf(folder: string): string | undefined {
    return fileAt(joined(folder, "index"));
  }

  function mainOf(folder: string): string | undefined {
    const home = packages.at(folder);
    return home && firstFound(exportedPaths(home, "."), (base) => fileAt(base) ?? indexOf(base));
  }

  function moduleAt(base: string): string | undefined {
    return fileAt(base) ?? mainOf(base) ?? indexOf(base);
  }

  function link(from: string, written: string): LinkTarget[] {
    const specifier = written.replace(/(?<=.)[?#].*$/, "");
    if (/^\.\.?(?:\/|$)/.test(specifier)) {
      const expectedAt = joined(folderOf(from), specifier);
      const isFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
      const file = isFolder ? (mainOf(expectedAt) ?? indexOf(expectedAt)) : moduleAt(expectedAt);
      return [file === undefined ? { unresolved: written, expectedAt } : { file }];
    }

    const { name, subpath } = splitSpecifier(specifier);
    const around = packages.around(from);
    const { mapped, underBase } = aliasesFor(from, specifier);
    const home = packages.named(name, from);
    const inside = [
      ...mapped,
      ...(around[0] ? privatePaths(around[0], specifier) : []),
      ...customaryPaths(specifier, around[0]?.folder ?? ""),
      ...(home && !isBuiltin(specifier) ? exportedPaths(home, subpath) : []),
    ];
    const file = firstFound([...mapped, ...underBase, ...inside.slice(mapped.length)], moduleAt);
    if (file !== undefined) return [{ file }];
    if (isBuiltin(specifier)) return [];

    const isPackage = PACKAGE_NAME.test(name);
    if (isPackage && !home && (inside.length === 0 || around.some((own) => dependsOn(own, name))))
      return [{ outside: name }];
    // A specifier with no candidate path is a URL, or a bundler's virtual module.
    return inside[0] === undefined ? [] : [{ unresolved: written, expectedAt: inside[0] }];
  }

  return (path, { imports }) => imports.flatMap(({ specifier }) => link(path, specifier));
}

/** TypeScript writes `./a.js` for `./a.ts`. */
function typedTwinsOf(path: string): string[] {
  const [, stem, flavour] = /^(.*)\.([cm]?)jsx?$/.exec(path) ?? [];
  return stem === undefined
    ? []
    : [`${stem}.${flavour}ts`, `${stem}.tsx`, path, `${stem}.d.${flavour}ts`];
}

function customaryPaths(specifier: string, home: string): string[] {
  return CUSTOMARY_ALIASES.filter(([prefix]) => prefix.test(specifier)).flatMap(
    ([prefix, folders]) =>
      folders.map((folder) => joined(home, folder, specifier.replace(prefix, ""))),
  );
}

function firstFound(
  bases: readonly string[],
  find: (base: string) => string | undefined,
): string | undefined {
  for (const base of bases) {
    const file = find(base);
    if (file !== undefined) return file;
  }
  return undefined;
}
