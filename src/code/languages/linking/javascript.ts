import { isBuiltin } from "node:module";
import { folderOf, foldersAbove } from "../../../base/text/paths.ts";
import type { Import } from "../facts.ts";
import type { LinkTarget, Linker, LinksOf, Project } from "../language.ts";
import { toFiles } from "./declarations.ts";
import { fieldsOf, readJson, stringsOf } from "./json.ts";
import { aliasesOf } from "./node/aliases.ts";
import { autoImportsOf } from "./node/auto-imports.ts";
import { BUNDLER_CONFIG, modulesNamedIn } from "./node/bundler-config.ts";
import { customaryPaths, isVirtual, likelyPaths, SERVED } from "./node/customs.ts";
import { firstFound, moduleFilesOf } from "./node/files.ts";
import { IMPORT_MAP } from "./node/import-maps.ts";
import {
  exportedPaths,
  nodePackagesOf,
  splitSpecifier,
  targetsByPlatform,
  withSources,
} from "./node/packages.ts";
import { configsNamedIn, TSCONFIG, tsconfigsOf } from "./node/tsconfig.ts";
import { joined, listerOf, within } from "./paths.ts";
import { boundedRegExp, globMatcher, splitGlob } from "./patterns.ts";

const RELATIVE = /^\.\.?(?:\/|$)/;
const PACKAGE_NAME = /^(?:@[\w.-]+\/)?\w[\w.-]*$/;
/** `npm:kit@2/sub` is `kit/sub`. */
const REGISTRY = /^(?:npm|jsr):\/?(@?[^@/]+(?:(?<=@[^@/]+)\/[^@/]+)?)(?:@[^/]*)?/;
/** Loaders and Parcel's schemes stand before a path, and options after it. */
const AROUND_PATH = /^.*!|^[a-z-]+:(?=\.\.?\/)|(?<=.)\?.*$/g;

export const javascriptLinker: Linker = {
  ecosystem: "npm",
  settings: new RegExp(
    [/(?:^|\/)package\.json$/, TSCONFIG, BUNDLER_CONFIG, IMPORT_MAP]
      .map(({ source }) => source)
      .join("|"),
  ),
  settingsNamedIn(path, text, filesCalled) {
    if (!/\.jsonc?$/.test(path)) return modulesNamedIn(path, text);
    const config = readJson(text);
    const maps = stringsOf(config.importMap).map((map) => joined(folderOf(path), map));
    return [...configsNamedIn(path, config, filesCalled), ...maps];
  },
  isByName: false,
  prepare,
};

function prepare(project: Project): LinksOf {
  const { paths, settings } = project;
  const packages = nodePackagesOf(settings);
  const { configFor, sourcesOf, moduleSuffixes } = tsconfigsOf(settings, packages);
  const { aliasesFor, entriesFor, suffixes } = aliasesOf(settings, packages);
  const { fileAt, folderAt, moduleAt } = moduleFilesOf(paths, packages, [
    ...moduleSuffixes,
    ...suffixes,
  ]);
  const below = listerOf(paths);
  const autoImported = autoImportsOf(project);

  /** A module that the build writes is seldom committed, so its source stands for it. */
  function sourceAt(base: string): string[] {
    const files = moduleAt(base);
    return files.length > 0 ? files : firstFound(sourcesOf(base), moduleAt);
  }

  return (from, { imports, references }) => {
    const [tsconfig, aliases, [own]] = [configFor(from), aliasesFor(from), packages.around(from)];
    const home = own?.folder ?? "";

    /** Where a path, or a name that a config maps, may lead. The best is first. */
    function placesOf(specifier: string): string[] {
      if (specifier.startsWith("/"))
        return [
          ...(aliases.rewrite(specifier, false)?.places ?? []),
          ...foldersAbove(from).flatMap((folder) =>
            SERVED.map((root) => joined(folder, root, specifier)),
          ),
        ];
      if (RELATIVE.test(specifier)) {
        const place = joined(folderOf(from), specifier);
        const root = tsconfig.rootDirs.findLast((folder) => foldersAbove(place).includes(folder));
        return [
          place,
          ...(root === undefined
            ? []
            : tsconfig.rootDirs.map((other) => joined(other, within(root, place)))),
        ];
      }
      const isDependency = packages.isDependency(splitSpecifier(specifier).name, from);
      const { places = [], specifiers = [] } = aliases.rewrite(specifier, isDependency) ?? {};
      return [
        ...tsconfig.mapped(specifier),
        ...places,
        // One alias may be written with another, as in `"@cart": "~/shop/cart"`.
        ...specifiers
          .filter((other) => /^[@~]+\//.test(other))
          .flatMap((other) => [
            ...(aliases.rewrite(other, false)?.places ?? []),
            ...customaryPaths(other, home, from),
          ]),
        ...customaryPaths(specifier, home, from),
      ];
    }

    function byPath(specifier: string): LinkTarget[] {
      const places = placesOf(specifier);
      const files = firstFound(places, /(?:^|\/)\.{0,2}$/.test(specifier) ? folderAt : sourceAt);
      if (files.length > 0) return toFiles([...files, ...files.flatMap(forBrowsers)]);
      // A path from the root may be any address on the server.
      return isVirtual(specifier) || specifier.startsWith("/")
        ? []
        : [{ unresolved: specifier, expectedAt: places[0] }];
    }

    /** The `browser` field swaps a file, or a dependency, for another file. */
    function forBrowsers(swapped: string): string[] {
      return Object.entries(fieldsOf(own?.manifest.browser))
        .filter(([key]) => key === swapped || fileAt(joined(home, key)).includes(swapped))
        .flatMap(([, other]) => stringsOf(other).flatMap((path) => fileAt(joined(home, path))));
    }

    /** A `#name` leads, on each platform, to a file of this package or to another package. */
    function byPrivateName(specifier: string): LinkTarget[] {
      return targetsByPlatform(fieldsOf(own?.manifest.imports), specifier).flatMap((targets) => {
        const places = withSources(targets)
          .filter((target) => RELATIVE.test(target))
          .map((target) => joined(home, target));
        const files = firstFound(places, sourceAt);
        if (files.length > 0) return toFiles(files);
        const name = targets.find((target) => !RELATIVE.test(target));
        return name === undefined
          ? [{ unresolved: specifier, expectedAt: places[0] }]
          : byPackage(name);
      });
    }

    function byPackage(written: string): LinkTarget[] {
      const specifier = written.replace(REGISTRY, "$1");
      const { name, subpath } = splitSpecifier(specifier);
      // What is no package's name is a URL, or a bundler's virtual module.
      if (isBuiltin(specifier) || isVirtual(specifier) || !PACKAGE_NAME.test(name)) return [];
      const member = packages.named(name, from);
      if (!member) return packages.isMember(name, from) ? [] : [{ outside: name }];
      const places = exportedPaths(member, subpath);
      const files = places.flatMap((bases) =>
        firstFound([...bases, ...entriesFor(member.folder, bases[0]!, subpath === ".")], sourceAt),
      );
      return files.length > 0
        ? toFiles(files)
        : [{ unresolved: written, expectedAt: places[0]![0] }];
    }

    function byName(specifier: string): LinkTarget[] {
      const { name } = splitSpecifier(specifier);
      const isKnown = packages.isDependency(name, from) || isBuiltin(specifier);
      const places = placesOf(specifier);
      const roots = [...tsconfig.baseUrls, ...(isKnown ? [] : aliases.roots)];
      const files = firstFound(
        [...places, ...roots.map((root) => joined(root, specifier))],
        moduleAt,
      );
      if (files.length > 0) return toFiles(files);

      const mapped = byPrivateName(specifier);
      if (mapped.length > 0 && specifier.startsWith("#")) return mapped;
      const alias = aliases.rewrite(specifier, isKnown);
      const [other] = alias?.specifiers ?? [];
      if (other !== undefined && (!isKnown || packages.named(splitSpecifier(other).name, from)))
        return byPackage(other);
      if (isKnown || isVirtual(specifier) || packages.named(name, from))
        return [...byPackage(specifier), ...toFiles(forBrowsers(specifier))];

      const isOurs =
        alias !== undefined ||
        tsconfig.claims(specifier) ||
        customaryPaths(specifier, home, from).length > 0;
      const mayBeOurs = isOurs || (own !== undefined && specifier.includes("/"));
      const likely = mayBeOurs
        ? firstFound(
            [...(isOurs ? places.flatMap(sourcesOf) : []), ...likelyPaths(specifier, home, from)],
            moduleAt,
          )
        : [];
      if (likely.length > 0) return toFiles(likely);
      return isOurs ? [{ unresolved: specifier, expectedAt: places[0] }] : byPackage(specifier);
    }

    function byGlob({ specifier, except = [], only }: Import): string[] {
      const [folder, rest] = splitGlob(specifier);
      const [fits, filter] = [globMatcher(rest), boundedRegExp(only ?? "")];
      const leftOut = new Set(
        except.flatMap((glob) => byGlob({ specifier: glob.replace(/^\*\*/, `${folder}**`) })),
      );
      return firstFound(placesOf(`${folder || "./"}_`).map(folderOf), (base) =>
        below(base).filter(
          (path) => fits(within(base, path)) && filter?.test(`./${within(base, path)}`),
        ),
      ).filter((path) => !leftOut.has(path));
    }

    function link(imported: Import): LinkTarget[] {
      if (imported.form === "glob") return toFiles(byGlob(imported));
      const whole = imported.specifier.replace(AROUND_PATH, "");
      // A `#` may start an option, or be part of a name.
      const spellings = [...new Set([whole, whole.replace(/(?<=[^/])#[^/]*$/, "")])];
      if (imported.form === "file")
        return toFiles(
          firstFound(
            spellings.flatMap((path) => [path, `./${path}`, `/${path}`]).flatMap(placesOf),
            fileAt,
          ),
        );
      const readings = spellings.map((path) =>
        path.startsWith("/") || RELATIVE.test(path) ? byPath(path) : byName(path),
      );
      return (
        readings.find((targets) => targets.some((target) => "file" in target)) ?? readings.at(-1)!
      );
    }

    const targets = imports.flatMap((imported) =>
      link(imported).map((target) => ({ ...target, isTypeOnly: imported.isTypeOnly })),
    );
    return [...targets, ...toFiles(autoImported(from, references))];
  };
}
