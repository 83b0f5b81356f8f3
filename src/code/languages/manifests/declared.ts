/** In the order in which a newcomer would want them. */
export const ENTRY_KINDS = [
  "server",
  "ui",
  "program",
  "library",
  "subpackage",
  "route",
  "settings",
  "script",
] as const;

export type EntryKind = (typeof ENTRY_KINDS)[number];

export type Dependency = [name: string, version: string];

interface Package {
  ecosystem: string;
  name?: string | undefined;
  description?: string | undefined;
  /** It can't be published, and declares no interface for other packages. */
  isPrivate?: boolean;
  runtime: Dependency[];
  development: Dependency[];
}

export interface Command {
  /** What to type, in the folder of the file that declares it. */
  run: string;
  does: string;
}

export interface Job {
  name: string;
  does: string;
}

interface Pipeline {
  kind: "ci" | "deployment";
  system: string;
  name?: string | undefined;
  triggers?: string[];
  jobs: Job[];
}

/** Where a program begins, as a manifest puts it. */
export interface Start {
  /** A `file` may be build output. A `module` has dots, as in Python and Java. A `shell` line may name either. A `glob` is as in `.gitignore`. */
  as: "file" | "glob" | "module" | "shell";
  target: string;
  kind: EntryKind;
  /** The part of the manifest that says so. */
  field: string;
}

/** What one manifest, task runner, CI or deployment file says. */
export interface Declared {
  package?: Package;
  commands?: Command[];
  pipeline?: Pipeline;
  starts?: Start[];
}

export interface Surroundings {
  path: string;
  /** Whether a file of this name is in a folder above the manifest's. */
  isAbove: (name: string) => boolean;
  isBeside: (name: string) => boolean;
}

/** Throws if the text does not parse. */
export type Reader = (text: string, surroundings: Surroundings) => Declared;

export function starts(
  as: Start["as"],
  kind: EntryKind,
  field: string,
  targets: readonly string[],
): Start[] {
  return targets.map((target) => ({ as, target, kind, field }));
}

/** What a build tool offers with no script written for it. */
export function builtIn(tool: string, ...tasks: string[]): Command[] {
  return tasks.map((task) => ({ run: `${tool} ${task}`, does: "" }));
}

/** A manifest, task runner, CI or deployment file. */
export interface Manifest extends Declared {
  path: string;
}
