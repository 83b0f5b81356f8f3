import type { Import } from "../facts.ts";
import type { LinkTarget, Linker, LinksOf, Project } from "../language.ts";
import { declarationsOf, lookUp, prefixesOf, toFiles } from "./declarations.ts";
import { indexBy } from "./lists.ts";
import { folderOf, foldersAbove, nearest } from "./paths.ts";

const STANDARD = /^(?:System|Windows|Microsoft\.(?:Win32|CSharp|VisualBasic))(?:\.|$)/;
const PROJECT_USING = /<Using\s+Include="([\w.]+)"/g;

export const csharpLinker: Linker = {
  ecosystem: "nuget",
  settings: /\.csproj$/,
  isByName: true,
  prepare,
};

function prepare(project: Project): LinksOf {
  const { files, settings } = project;
  const declarations = declarationsOf(project);
  const namespaces = new Set(
    [...files.values()].flatMap(({ scopes }) => scopes.flatMap((scope) => prefixesOf(scope, "."))),
  );
  const manifests = new Map(Array.from(settings, ([path, text]) => [folderOf(path), text]));
  const projectOf = (path: string): string =>
    foldersAbove(path).find((folder) => manifests.has(folder)) ?? "";

  const globalUsings = new Map<string, Import[]>();
  for (const [folder, members] of indexBy(files.keys(), (path) => [projectOf(path)])) {
    globalUsings.set(folder, [
      ...members.flatMap((path) =>
        files.get(path)!.imports.filter(({ form }) => form === "global"),
      ),
      ...Array.from((manifests.get(folder) ?? "").matchAll(PROJECT_USING), (match) => ({
        specifier: match[1]!,
        alias: "*",
      })),
    ]);
  }

  /** Several files are the parts of a partial class, or namesakes in other projects. */
  function filesOf(from: string, name: string | undefined): LinkTarget[] {
    const declaring = declarations.get(name ?? "") ?? [];
    const [closest] = nearest(from, declaring);
    return toFiles(declaring.filter((path) => projectOf(path) === projectOf(closest!)));
  }

  return (path, { imports, scopes, references }) => {
    const usings = [...imports, ...globalUsings.get(projectOf(path))!];
    const aliases = new Map(usings.map(({ alias, specifier }) => [alias, specifier]));
    const enclosing = [...scopes.flatMap((scope) => prefixesOf(scope, ".")), ""];
    const opened = usings.filter(
      ({ alias, specifier }) => alias === "*" && namespaces.has(specifier),
    );
    const open = [...enclosing, ...opened.map(({ specifier }) => specifier)];

    const named = references.flatMap((reference) => {
      const head = reference.split(".", 1)[0]!;
      const expanded = (aliases.get(head) ?? head) + reference.slice(head.length);
      return filesOf(
        path,
        lookUp(declarations, expanded, aliases.has(head) ? enclosing : open, "."),
      );
    });
    const imported = imports.flatMap(({ specifier }): LinkTarget[] => {
      if (namespaces.has(specifier)) return [];
      const type = lookUp(declarations, specifier, enclosing, ".");
      if (type !== undefined) return filesOf(path, type);
      if (STANDARD.test(specifier)) return [];
      const library = specifier.split(".", 2).join(".");
      return [namespaces.has(library) ? { unresolved: specifier } : { outside: library }];
    });
    return [...named, ...imported];
  };
}
