import type { Import } from "../facts.ts";
import type { LinkTarget, Linker, LinksOf, Project } from "../language.ts";
import { declarationsOf, prefixesOf, qualified, toFiles } from "./declarations.ts";
import { folderOf, foldersAbove, joined, nearest } from "./paths.ts";

export const phpLinker: Linker = { ecosystem: "composer", isByName: true, prepare };

function prepare(project: Project): LinksOf {
  const { paths, files } = project;
  const declarations = declarationsOf(project);
  const namespaces = new Set(
    [...files.values()].flatMap(({ scopes }) => scopes.flatMap((scope) => prefixesOf(scope, "\\"))),
  );
  const fileNames = new Set(Array.from(paths, (path) => path.slice(path.lastIndexOf("/") + 1)));

  function filesOf(from: string, candidates: readonly string[]): LinkTarget[] {
    const name = candidates.find((candidate) => declarations.has(candidate));
    return toFiles(nearest(from, declarations.get(name ?? "") ?? []));
  }

  function included(from: string, { specifier, form }: Import): LinkTarget[] {
    const folders = form === "relative" ? [folderOf(from)] : foldersAbove(from);
    const candidates = folders.map((folder) => joined(folder, specifier));
    const file = candidates.find((path) => paths.has(path));
    if (file !== undefined) return [{ file }];
    return specifier.includes("vendor/")
      ? []
      : [{ unresolved: specifier, expectedAt: candidates[0] }];
  }

  function used(from: string, { specifier }: Import): LinkTarget[] {
    if (declarations.has(specifier)) return filesOf(from, [specifier]);
    const parts = specifier.split("\\");
    // A name with no namespace is one of PHP's own.
    if (parts.length === 1 || namespaces.has(specifier)) return [];
    if (!namespaces.has(parts[0]!)) return [{ outside: parts[0]! }];
    return fileNames.has(`${parts.at(-1)}.php`) ? [] : [{ unresolved: specifier }];
  }

  return (path, { imports, scopes, references }) => {
    const aliases = new Map(imports.map(({ alias, specifier }) => [alias, specifier]));

    function meaningsOf(reference: string): string[] {
      if (reference.startsWith("\\")) return [reference.slice(1)];
      const head = reference.split("\\", 1)[0]!;
      if (aliases.has(head)) return [aliases.get(head) + reference.slice(head.length)];
      const scoped = scopes.map((scope) => qualified(scope, reference, "\\"));
      // Functions fall back on the global namespace. Classes don't.
      return scopes.length === 0 || reference.endsWith("()") ? [...scoped, reference] : scoped;
    }

    return [
      ...imports.flatMap((imported) =>
        imported.form ? included(path, imported) : used(path, imported),
      ),
      ...references.flatMap((reference) => filesOf(path, meaningsOf(reference))),
    ];
  };
}
