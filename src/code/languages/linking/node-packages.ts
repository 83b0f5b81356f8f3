import { type Fields, fieldsOf, readJson, stringsOf } from "./json.ts";
import { indexBy } from "./lists.ts";
import { folderOf, foldersAbove, joined, nearest } from "./paths.ts";
import { mappedTargets } from "./patterns.ts";

export interface NodePackage {
  folder: string;
  manifest: Fields;
}

export interface NodePackages {
  at: (folder: string) => NodePackage | undefined;
  around: (path: string) => NodePackage[];
  /** The repository's own package of that name. */
  named: (name: string, from: string) => NodePackage | undefined;
}

const BUILD_OUTPUT = /^(?:\.\/)?(?:dist|build|lib|out|esm|cjs)\/(?:(?:esm|cjs|es|types|src)\/)?/;
const MAX_CONDITION_DEPTH = 8;

export function nodePackagesOf(settings: ReadonlyMap<string, string>): NodePackages {
  const packages = new Map<string, NodePackage>();
  for (const [path, text] of settings) {
    if (/(?:^|\/)package\.json$/.test(path))
      packages.set(folderOf(path), { folder: folderOf(path), manifest: readJson(text) });
  }
  const foldersByName = indexBy(packages.keys(), (folder) =>
    stringsOf(packages.get(folder)!.manifest.name),
  );
  return {
    at: (folder) => packages.get(folder),
    around: (path) => foldersAbove(path).flatMap((folder) => packages.get(folder) ?? []),
    named(name, from) {
      const [folder] = nearest(from, foldersByName.get(name) ?? []);
      return folder === undefined ? undefined : packages.get(folder);
    },
  };
}

/** `@scope/name/sub` is the package `@scope/name` and the subpath `./sub`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  return { name, subpath: `.${specifier.slice(name.length)}` };
}

/** Where a subpath of a package may lead, best first. */
export function exportedPaths({ folder, manifest }: NodePackage, subpath: string): string[] {
  const exported = fieldsOf(manifest.exports);
  const map = Object.keys(exported).some((key) => key.startsWith("."))
    ? exported
    : { ".": manifest.exports };
  const mains =
    subpath === "."
      ? ["source", "types", "module", "main"].flatMap((key) => stringsOf(manifest[key]))
      : [];
  const targets = [...mappedTargets(map, subpath, underAnyCondition), ...mains];
  return [...withSources(targets), subpath, `src/${subpath}`].map((path) => joined(folder, path));
}

/** Where a `#name` may lead. */
export function privatePaths({ folder, manifest }: NodePackage, specifier: string): string[] {
  const targets = mappedTargets(fieldsOf(manifest.imports), specifier, underAnyCondition);
  return withSources(targets).map((path) => joined(folder, path));
}

export function dependsOn({ manifest }: NodePackage, name: string): boolean {
  return ["dependencies", "devDependencies", "peerDependencies"].some((key) =>
    Object.hasOwn(fieldsOf(manifest[key]), name),
  );
}

/** Manifests name built files, which are seldom committed. Their sources usually mirror them. */
function withSources(targets: string[]): string[] {
  const sources = targets
    .filter((target) => BUILD_OUTPUT.test(target))
    .map((target) => target.replace(BUILD_OUTPUT, "").replace(/(?:\.d)?\.[cm]?[jt]s$/, ""));
  return [...targets, ...sources.flatMap((source) => [`src/${source}`, source])];
}

function underAnyCondition(target: unknown, depth = 0): string[] {
  if (typeof target === "string") return [target];
  if (depth > MAX_CONDITION_DEPTH) return [];
  return Object.values(fieldsOf(target)).flatMap((inner) => underAnyCondition(inner, depth + 1));
}
