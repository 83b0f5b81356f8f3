import type { ParsedDefinition } from "../../code/languages/facts.ts";
import type { Ecosystem } from "../../code/languages/language.ts";

export interface CodeFile {
  path: string;
  /** As people write it: `TypeScript`, `C#`, `Vue`. */
  language: string;
  lines: number;
  definitions: ParsedDefinition[];
  /** The names of the environment variables that it reads. */
  envVars: string[];
  /** It also reads some by names that are known only at run time. */
  computesEnvVars: boolean;
  /** It can be run: it has a main function, a `__main__` guard, a shebang or the like. */
  isMain: boolean;
  hasSyntaxErrors: boolean;
}

export interface ExternalPackage {
  /** As the code imports it, which need not be its name in the registry: `yaml` for PyYAML. */
  name: string;
  ecosystem: Ecosystem;
  importers: string[];
}

/** Every list is sorted. Tests, vendored and generated code are not among the files. */
export interface CodeMeasure {
  files: CodeFile[];
  /** Source that no parser reads. It has no edges. */
  skimmed: CodeFile[];
  /** From one of `files` to any code but a test, so generated and vendored code can be a target. */
  edges: [from: string, to: string][];
  /** Those of `edges` that bring in only types. */
  typeEdges: [from: string, to: string][];
  /** Standard libraries are left out. */
  external: ExternalPackage[];
  /** Imports that point into the repository, at nothing. */
  unresolved: { from: string; specifier: string }[];
  /** Files that could be read only in part, or not at all. */
  problems: { path: string; problem: string }[];
}
