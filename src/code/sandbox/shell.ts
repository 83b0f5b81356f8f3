import type { ExceededLimit, Limits } from "./limits.ts";
import type { Output } from "./output.ts";

export type SandboxKind = "bubblewrap" | "just-bash";

/** Where the files are, seen from inside. */
export const ROOT = "/repo";

/** All the environment that a command has. */
export const ENVIRONMENT = {
  PATH: "/usr/bin:/bin",
  HOME: "/tmp",
  TMPDIR: "/tmp",
  LANG: "C.UTF-8",
  TERM: "dumb",
  PAGER: "cat",
};

export interface Job {
  /** A shell line or an argv. */
  command: string | string[];
  /** The folder that holds the files in `repo/` and their commit in `.git/`. */
  contents: string;
  network: boolean;
  limits: Limits;
  /** Folders of the host that must not show, even if they lie among its programs. */
  conceal: string[];
}

export interface ShellResult {
  ending: number | ExceededLimit;
  stdout: Output;
  stderr: Output;
}

/** What just-bash sends: the output so far, and at last how the command ended. */
export type Report = Partial<ShellResult>;

/** One kind of sandbox. It settles only once the command and all that it started are gone. */
export type Shell = (job: Job, signal: AbortSignal | undefined) => Promise<ShellResult>;
