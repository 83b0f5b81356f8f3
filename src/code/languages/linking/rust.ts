import { parse } from "smol-toml";
import type { Import } from "../facts.ts";
import type { LinkTarget, Linker, LinksOf, Project } from "../language.ts";
import { type Fields, fieldsOf, stringsOf } from "./json.ts";
import { folderOf, foldersAbove, joined } from "./paths.ts";

/** Files whose submodules lie beside them, and not in a folder of their name. */
const OWNS_ITS_FOLDER = /(?:^|\/)(?:mod|lib|main|build|(?:bin|examples|benches)\/[^/]+)\.rs$/;
const MAX_REEXPORTS = 8;
const MAX_PATH_LENGTH = 32;

export const rustLinker: Linker = {
  ecosystem: "cargo",
  settings: /(?:^|\/)Cargo\.toml$/,
  isByName: false,
  prepare,
};

function prepare({ paths, files, settings }: Project): LinksOf {
  const libraries = new Map<string, string>();
  const dependencies = new Map<string, Map<string, string>>();
  for (const [path, text] of settings) {
    const manifest = readToml(text);
    const library = fieldsOf(manifest.lib);
    const root = joined(folderOf(path), stringsOf(library.path)[0] ?? "src/lib.rs");
    const [name] = stringsOf([library.name, fieldsOf(manifest.package).name]);
    if (name !== undefined && paths.has(root)) libraries.set(inCode(name), root);
    dependencies.set(
      folderOf(path),
      new Map(dependenciesOf(manifest).map((crate) => [inCode(crate), crate])),
    );
  }

  function moduleFile(from: string, { specifier, form }: Import): string | undefined {
    const beside = joined(folderOf(from), specifier);
    if (form === "file") return paths.has(beside) ? beside : undefined;
    const below = joined(from.slice(0, -".rs".length), specifier);
    return (OWNS_ITS_FOLDER.test(from) ? [beside, below] : [below, beside])
      .flatMap((base) => [`${base}.rs`, `${base}/mod.rs`])
      .find((path) => paths.has(path) && path !== from);
  }

  const parents = new Map<string, string>();
  for (const [path, { imports }] of files) {
    for (const file of imports.flatMap(
      (imported) => (imported.form && moduleFile(path, imported)) || [],
    ))
      if (!parents.has(file)) parents.set(file, path);
  }

  function crateRootOf(path: string): string {
    const line = new Set([path]);
    for (const module of line) line.add(parents.get(module) ?? module);
    return [...line].at(-1)!;
  }

  /** The file of the last module on a path, going through `use` to where a name comes from. */
  function follow(file: string, [name, ...rest]: readonly string[], hops: number): string {
    if (name === undefined) return file;
    if (name === "self") return follow(file, rest, hops);
    if (name === "super") return follow(parents.get(file) ?? file, rest, hops);
    const imports = files.get(file)?.imports ?? [];
    const module = imports.find(
      ({ form, alias }) => form && `${[name, ...rest].join("::")}::`.startsWith(`${alias}::`),
    );
    if (module)
      return follow(
        moduleFile(file, module) ?? file,
        rest.slice(module.alias!.split("::").length - 1),
        hops,
      );
    const used = imports.find(({ alias }) => alias === name);
    if (!used || hops > MAX_REEXPORTS) return file;
    return (
      resolve(file, [...used.specifier.split("::", MAX_PATH_LENGTH), ...rest], hops + 1) ?? file
    );
  }

  function resolve(from: string, parts: readonly string[], hops: number): string | undefined {
    const [head = "", ...rest] = parts;
    if (head === "crate") return follow(crateRootOf(from), rest, hops);
    const local = follow(from, parts, hops);
    if (local !== from || head === "self" || head === "super") return local;
    const library = libraries.get(head);
    return library === undefined ? undefined : follow(library, rest, hops);
  }

  function link(from: string, specifier: string): LinkTarget[] {
    const parts = specifier.split("::", MAX_PATH_LENGTH);
    const file = resolve(from, parts, 0);
    if (file !== undefined) return [{ file }];
    const declared = foldersAbove(from)
      .map((folder) => dependencies.get(folder))
      .find(Boolean);
    const crate = declared?.get(parts[0]!);
    return crate === undefined ? [] : [{ outside: crate }];
  }

  return (path, { imports, references }) => [
    ...imports.flatMap((imported): LinkTarget[] => {
      if (!imported.form) return link(path, imported.specifier);
      const file = moduleFile(path, imported);
      const expectedAt = joined(folderOf(path), imported.specifier);
      return [file === undefined ? { unresolved: imported.specifier, expectedAt } : { file }];
    }),
    ...references.flatMap((reference) => link(path, reference)),
  ];
}

function inCode(crate: string): string {
  return crate.replaceAll("-", "_");
}

function dependenciesOf(manifest: Fields): string[] {
  return [manifest, ...Object.values(fieldsOf(manifest.target)).map(fieldsOf)].flatMap((section) =>
    ["dependencies", "build-dependencies", "dev-dependencies"].flatMap((key) =>
      Object.keys(fieldsOf(section[key])),
    ),
  );
}

function readToml(text: string): Fields {
  try {
    return parse(text);
  } catch {
    // The manifest reader reports the error. Modules still link without this file.
    return {};
  }
}
