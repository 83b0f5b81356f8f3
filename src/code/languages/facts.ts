import type { Environment } from "./environment.ts";

export type DefinitionKind =
  | "function"
  | "method"
  | "class"
  | "interface"
  | "struct"
  | "enum"
  | "trait"
  | "type"
  | "module"
  | "constant"
  | "variable"
  | "macro";

export interface ParsedDefinition {
  name: string;
  kind: DefinitionKind;
  /** The line that names it. */
  line: number;
  end: number;
  /** Its head, without the body, on one line. A long one ends in `…`. */
  signature: string;
  /** The first line of its doc comment or docstring. */
  doc?: string;
  isPublic: boolean;
  /** The name of the class, type or module that it belongs to. */
  parent?: string;
}

export function isCallable({ kind }: ParsedDefinition): boolean {
  return kind === "function" || kind === "method";
}

export interface Import {
  /** As it is written. */
  specifier: string;
  /** The name by which the file knows it. `*` brings in every name that it holds. */
  alias?: string;
  /** For languages with more than one way to import. */
  form?: "relative" | "module" | "global" | "file" | "glob" | "search-path";
  /** It brings in only types, so nothing is loaded. */
  isTypeOnly?: boolean;
  /** Of a glob: the globs that it leaves out, and a regular expression that its files must match. */
  except?: string[];
  only?: string;
}

/** A file's imports, declarations and references, before they are resolved against other files. */
export interface FileLinks {
  imports: Import[];
  /** The packages or namespaces that its code stands in. */
  scopes: string[];
  /** The names by which other files can refer to it. Each language's linker defines their format. */
  declares: string[];
  /** The names that it uses, with their qualifiers. */
  references: string[];
}

/** All that is known of a file from its path and text. Plain data, so it can be cached. */
export interface FileFacts extends FileLinks {
  lines: number;
  definitions: ParsedDefinition[];
  envVars: string[];
  environment: Omit<Environment, "named">;
  isMain: boolean;
  hasSyntaxErrors: boolean;
}
