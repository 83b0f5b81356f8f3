import type { Node } from "web-tree-sitter";
import type { FileFacts, ParsedDefinition, FileLinks } from "./facts.ts";

export type Ecosystem =
  | "npm"
  | "pypi"
  | "go"
  | "cargo"
  | "maven"
  | "nuget"
  | "rubygems"
  | "composer"
  | "c";

/** A parsed file. */
export interface Source {
  path: string;
  text: string;
  root: Node;
}

export interface LanguageFacts extends Partial<FileLinks> {
  definitions: ParsedDefinition[];
  isMain: boolean;
}

export interface Language {
  name: string;
  /** The grammar for each extension. */
  grammars: Record<string, string>;
  /** Blanks out what the grammar can't read. Everything else must stay where it is. */
  mask?: (text: string) => string;
  read: (source: Source) => LanguageFacts;
  /** Ways to read an environment variable. The group that matches is its name. */
  envReads: RegExp;
  /** Languages that can refer to each other's files share one. */
  linker: Linker;
}

/** What a linker may know. It never sees the disk. */
export interface Project {
  /** Every path of the snapshot, read or not. */
  paths: ReadonlySet<string>;
  /** The parsed files of this linker's languages. */
  files: ReadonlyMap<string, FileFacts>;
  /** The texts of the files that `Linker.settings` matches. */
  settings: ReadonlyMap<string, string>;
}

export type LinkTarget =
  | { file: string }
  | { outside: string }
  /** `expectedAt` is the path that was tried, so that an unread file is not reported as a missing one. */
  | { unresolved: string; expectedAt?: string };

export type LinksOf = (path: string, facts: FileFacts) => LinkTarget[];

export interface Linker {
  ecosystem: Ecosystem;
  /** The files that say how imports resolve. */
  settings?: RegExp;
  /** Imports resolve by declared names and not by paths, so generated files must be parsed too. */
  isByName: boolean;
  prepare: (project: Project) => LinksOf;
}
