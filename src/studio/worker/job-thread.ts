import { parentPort } from "node:worker_threads";
import { messageOf } from "../../base/errors.ts";
import { type Backend, connectBackend } from "../backend/backend.ts";
import { type Outcome, perform } from "./run-handler.ts";
import type { FromThread, ToThread } from "./worker-thread.ts";

const stops = new Map<number, AbortController>();
let connecting: Promise<Backend> | undefined;

// oxlint-disable-next-line unicorn/require-post-message-target-origin -- It is no window.
const tell = (message: FromThread): void => parentPort?.postMessage(message);

async function run({ ticket, row, config }: ToThread & { is: "perform" }): Promise<Outcome> {
  const stop = new AbortController();
  stops.set(ticket, stop);
  try {
    connecting ??= connectBackend(config, (entry) => tell({ is: "log", entry }));
    return await perform(await connecting, row, {
      signal: stop.signal,
      onProgress: (progress) => tell({ is: "progress", ticket, progress }),
    });
  } catch (error) {
    connecting = undefined;
    return { is: "lost", cause: messageOf(error) };
  } finally {
    stops.delete(ticket);
  }
}

parentPort?.on("message", (message: ToThread) => {
  const { ticket } = message;
  if (message.is === "abort") stops.get(ticket)?.abort();
  else void run(message).then((outcome) => tell({ is: "outcome", ticket, outcome }));
});
