const MB = 1024 * 1024;

/** What one command may use, its children included. */
export const LIMITS = {
  seconds: 30,
  memoryBytes: 1024 * MB,
  processes: 64,
  scratchBytes: 64 * MB,
  stdoutBytes: 24_000,
  stderrBytes: 4000,
  /** Output past the cut is still counted, up to this size, so that a note can say how much there was. */
  floodBytes: 16 * MB,
};

export type Limits = typeof LIMITS;

/** The limits that end a command. */
export type ExceededLimit = "time" | "memory" | "processes" | "flood";

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`;
}
