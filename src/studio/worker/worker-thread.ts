import { existsSync } from "node:fs";
import { Worker } from "node:worker_threads";
import type { Controls, Progress } from "../../base/progress.ts";
import type { Backend } from "../backend/backend.ts";
import type { Config } from "../backend/config.ts";
import type { LogEntry } from "../backend/log.ts";
import type { JobRow } from "../database/tables.ts";
import { type JobResult, runHandler } from "./run-handler.ts";

/** Runs handlers in a thread, so that indexing delays neither requests nor the renewal of leases. */
export interface WorkerThread {
  runHandler: (row: JobRow, controls: Required<Controls>) => Promise<JobResult>;
  close: () => Promise<void>;
}

export type ToThread =
  | { is: "run"; callId: number; row: JobRow; config: Config }
  | { is: "abort"; callId: number };

export type FromThread =
  | { is: "progress"; callId: number; progress: Progress }
  | { is: "outcome"; callId: number; outcome: JobResult }
  | { is: "log"; entry: LogEntry };

const THREAD = new URL("job-thread.js", import.meta.url);

export function openWorkerThread(backend: Backend): WorkerThread {
  // Node can't start a thread from TypeScript, so from source the jobs run in the main thread.
  if (!existsSync(THREAD))
    return {
      runHandler: (row, controls) => runHandler(backend, row, controls),
      close: async () => {},
    };

  const waiting = new Map<number, Required<Controls> & { settle: (outcome: JobResult) => void }>();
  let thread: Worker | undefined;
  let nextCallId = 0;

  function onMessage(message: FromThread): void {
    if (message.is === "log") backend.log(message.entry);
    else if (message.is === "progress") waiting.get(message.callId)?.onProgress(message.progress);
    else waiting.get(message.callId)?.settle(message.outcome);
  }

  /** If the thread crashes, its jobs are retried, and the next job starts a new thread. */
  function start(): Worker {
    let cause = "The thread ended.";
    return new Worker(THREAD, { execArgv: [] })
      .on("message", onMessage)
      .on("error", (error) => (cause = String(error)))
      .on("exit", () => {
        thread = undefined;
        for (const { settle } of waiting.values()) settle({ is: "lost", cause });
      });
  }

  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A worker has no origin.
  const send = (message: ToThread): void => thread?.postMessage(message);

  return {
    async runHandler(row, controls) {
      const callId = nextCallId++;
      thread ??= start();
      const outcome = new Promise<JobResult>((settle) =>
        waiting.set(callId, { ...controls, settle }),
      );
      send({ is: "run", callId, row, config: backend.config });
      controls.signal.addEventListener("abort", () => send({ is: "abort", callId }));
      return outcome.finally(() => waiting.delete(callId));
    },
    async close() {
      await thread?.terminate();
    },
  };
}
