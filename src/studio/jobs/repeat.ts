import { messageOf } from "../../base/errors.ts";
import type { Log } from "../backend/log.ts";

export interface Repeating {
  /** Runs the task again without waiting for the interval. */
  soon: () => void;
  stop: () => Promise<void>;
}

/** Runs `task` now and at intervals, never twice at once. Failures in a row are logged once. */
export function repeat(
  log: Log,
  name: string,
  everyMs: number,
  task: () => Promise<unknown>,
): Repeating {
  let current: Promise<void> | undefined;
  let [isStopped, isRerunWanted, isFailing] = [false, false, false];

  async function once(): Promise<void> {
    try {
      await task();
      isFailing = false;
    } catch (error) {
      if (!isFailing) log({ level: "warn", event: "chore_failed", name, cause: messageOf(error) });
      isFailing = true;
    }
  }

  function start(): void {
    if (isStopped) return;
    current ??= once().finally(() => {
      current = undefined;
      if (!isRerunWanted) return;
      isRerunWanted = false;
      start();
    });
  }

  const timer = setInterval(start, everyMs);
  start();
  return {
    soon() {
      isRerunWanted = current !== undefined;
      start();
    },
    async stop() {
      isStopped = true;
      clearInterval(timer);
      await current;
    },
  };
}
