import { existsSync } from "node:fs";
import { Worker } from "node:worker_threads";
import type { Controls, Progress } from "../../base/progress.ts";
import type { Backend } from "../backend/backend.ts";
import type { Config } from "../backend/config.ts";
import type { LogEntry } from "../backend/log.ts";
import type { JobRow } from "../database/tables.ts";
import { type Outcome, perform } from "./run-handler.ts";

/** Runs handlers in a thread, so that indexing delays neither requests nor the renewal of leases. */
export interface WorkerThread {
  perform: (row: JobRow, controls: Required<Controls>) => Promise<Outcome>;
  close: () => Promise<void>;
}

export type ToThread =
  | { is: "perform"; ticket: number; row: JobRow; config: Config }
  | { is: "abort"; ticket: number };

export type FromThread =
  | { is: "progress"; ticket: number; progress: Progress }
  | { is: "outcome"; ticket: number; outcome: Outcome }
  | { is: "log"; entry: LogEntry };

const THREAD = new URL("job-thread.js", import.meta.url);

export function openWorkerThread(backend: Backend): WorkerThread {
  // Node can't start a thread from TypeScript, so the sources run their jobs in this one.
  if (!existsSync(THREAD))
    return { perform: (row, controls) => perform(backend, row, controls), close: async () => {} };

  const waiting = new Map<number, Required<Controls> & { settle: (outcome: Outcome) => void }>();
  let thread: Worker | undefined;
  let tickets = 0;

  function hear(message: FromThread): void {
    if (message.is === "log") backend.log(message.entry);
    else if (message.is === "progress") waiting.get(message.ticket)?.onProgress(message.progress);
    else waiting.get(message.ticket)?.settle(message.outcome);
  }

  /** A thread that crashes costs only an attempt at its jobs. The next job starts another. */
  function start(): Worker {
    let cause = "The thread ended.";
    return new Worker(THREAD, { execArgv: [] })
      .on("message", hear)
      .on("error", (error) => (cause = String(error)))
      .on("exit", () => {
        thread = undefined;
        for (const { settle } of waiting.values()) settle({ is: "lost", cause });
      });
  }

  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- It is no window.
  const tell = (message: ToThread): void => thread?.postMessage(message);

  return {
    async perform(row, controls) {
      const ticket = tickets++;
      thread ??= start();
      const outcome = new Promise<Outcome>((settle) =>
        waiting.set(ticket, { ...controls, settle }),
      );
      tell({ is: "perform", ticket, row, config: backend.config });
      controls.signal.addEventListener("abort", () => tell({ is: "abort", ticket }));
      return outcome.finally(() => waiting.delete(ticket));
    },
    async close() {
      await thread?.terminate();
    },
  };
}
