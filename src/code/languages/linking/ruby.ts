import type { Import } from "../facts.ts";
import type { LinkTarget, Linker, LinksOf, Project } from "../language.ts";
import { declarationsOf, lookUp, toFiles } from "./declarations.ts";
import { words } from "./lists.ts";
import { folderOf, foldersAbove, joined, nearest } from "./paths.ts";

const STANDARD = words(`
  base64 benchmark bigdecimal bundler cgi coverage csv date delegate digest English erb etc fcntl
  fiber fileutils find forwardable io ipaddr json logger monitor net objspace observer open-uri
  open3 openssl optparse ostruct pathname pp prettyprint pstore psych rbconfig readline resolv
  ripper rubygems securerandom set shellwords singleton socket stringio strscan tempfile thread
  time timeout tmpdir tsort uri weakref yaml zlib
`);
/** A repository that has `class String` adds to it. It does not define it. */
const CORE_CLASSES = words(`
  Array BasicObject Class Comparable Date DateTime Dir Enumerable Exception FalseClass File Float
  Hash IO Integer Kernel Module Net NilClass Numeric Object Proc Range Regexp Set String Struct
  Symbol Thread Time TrueClass URI Rails ActiveRecord ActiveSupport ActionController
`);

export const rubyLinker: Linker = { ecosystem: "rubygems", isByName: true, prepare };

function prepare(project: Project): LinksOf {
  const { paths, files } = project;
  const declarations = declarationsOf(project);
  const libraries = [...new Set([...files.keys()].flatMap(foldersAbove))].filter((folder) =>
    /(?:^|\/)lib$/.test(folder),
  );

  /** Many files reopen one module. Prefer the file named after it, as autoloaders do. */
  function homeOf(from: string, name: string): readonly string[] {
    if (CORE_CLASSES.has(name)) return [];
    const declaring = declarations.get(name)!;
    const ending = `/${squashed(name.split("::").at(-1)!)}.rb`;
    const namesakes = declaring.filter((path) => `/${squashed(path)}`.endsWith(ending));
    if (namesakes.length > 0) return nearest(from, namesakes);
    const onlyOpensIt = (path: string): boolean =>
      files.get(path)!.scopes.some((scope) => scope.startsWith(`${name}::`));
    return declaring.length === 1 && !onlyOpensIt(declaring[0]!) ? declaring : [];
  }

  function required(from: string, { specifier, form }: Import): LinkTarget[] {
    const name = specifier.replace(/(?:\.rb)?$/, ".rb");
    const folders = form === "relative" ? [folderOf(from)] : [...libraries, ""];
    const candidates = folders.map((folder) => joined(folder, name));
    const [file] = nearest(
      from,
      candidates.filter((path) => paths.has(path) && path !== from),
    );
    if (file !== undefined) return [{ file }];
    if (form === "relative") return [{ unresolved: specifier, expectedAt: candidates[0] }];
    const gem = specifier.split("/", 1)[0]!;
    return STANDARD.has(gem) || !/^\w/.test(gem) ? [] : [{ outside: gem }];
  }

  return (path, { imports, scopes, references }) => [
    ...imports.flatMap((imported) => required(path, imported)),
    ...references.flatMap((reference) => {
      const open = reference.startsWith("::") ? [""] : [...scopes, ""];
      const name = lookUp(declarations, reference.replace(/^::/, ""), open, "::");
      return name === undefined ? [] : toFiles(homeOf(path, name));
    }),
  ];
}

function squashed(name: string): string {
  return name.toLowerCase().replaceAll("_", "");
}
