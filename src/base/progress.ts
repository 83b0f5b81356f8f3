/** A `step` is replaced by the next one. A `notice` stays for the user to read. */
export interface Progress {
  kind: "step" | "notice";
  message: string;
}

/** What every long operation accepts from its caller. */
export interface Controls {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

export function step({ onProgress, signal }: Controls, message: string): void {
  signal?.throwIfAborted();
  onProgress?.({ kind: "step", message });
}

export function notice({ onProgress }: Controls, message: string): void {
  onProgress?.({ kind: "notice", message });
}
