import type { Node } from "web-tree-sitter";
import type { FileFacts, ParsedDefinition, FileLinks } from "./facts.ts";
import type { Lexicon, Token } from "./syntax/tokens.ts";

export type Ecosystem =
  | "npm"
  | "pypi"
  | "go"
  | "cargo"
  | "maven"
  | "nuget"
  | "rubygems"
  | "composer"
  | "c"
  | "swift"
  | "pub"
  | "hex";

/** A parsed file. */
export interface Source {
  path: string;
  text: string;
  root: Node;
}

export interface TokenSource {
  path: string;
  text: string;
  tokens: readonly Token[];
}

export interface LanguageFacts extends Partial<FileLinks> {
  definitions: ParsedDefinition[];
  isMain: boolean;
}

export interface Language {
  name: string;
  /** Ways to read an environment variable. The group that matches is its name. */
  envReads: RegExp;
  /** Languages that can refer to each other's files share one. */
  linker: Linker;
}

export interface GrammarLanguage extends Language {
  /** The tree-sitter grammar for each extension. */
  grammars: Record<string, string>;
  /** Blanks out what the grammar can't read. Everything else must stay where it is. */
  mask?: (text: string) => string;
  read: (source: Source) => LanguageFacts;
}

/** A language whose outline shows in its words and brackets, which spares shipping a grammar. */
export interface TokenLanguage extends Language {
  extensions: string[];
  lexicon: Lexicon;
  read: (source: TokenSource) => LanguageFacts;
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
  | { file: string; isTypeOnly?: boolean }
  | { outside: string }
  /** `expectedAt` is the path that was tried, so that an unread file is not reported as a missing one. */
  | { unresolved: string; expectedAt?: string };

export type LinksOf = (path: string, facts: FileFacts) => LinkTarget[];

/** The paths of the files with one name, in any folder. */
export type FilesCalled = (name: string) => string[];

export interface Linker {
  ecosystem: Ecosystem;
  /** The files that say how imports resolve. */
  settings?: RegExp;
  /** The paths of further settings that one of them refers to, whatever their names. */
  settingsNamedIn?: (path: string, text: string, filesCalled: FilesCalled) => string[];
  /** Imports resolve by declared names and not by paths, so generated files must be parsed too. */
  isByName: boolean;
  prepare: (project: Project) => LinksOf;
}
