// The child process that run.ts starts. The shell runs in a worker thread, so that the main thread can
// enforce limits.
import { Worker } from "node:worker_threads";
import { systemCode } from "../../../base/errors.ts";
import type { Job, Report } from "../shell.ts";

const WATCH_EVERY_MS = 25;
const OUT_OF_MEMORY: Report = { ending: "memory" };
const THREAD = import.meta.url.endsWith(".ts") ? "thread.ts" : "just-bash-thread.js";

const thread = new Worker(new URL(THREAD, import.meta.url));
let watch: NodeJS.Timeout | undefined;

function answer(report: Report): void {
  if (report.ending !== undefined) clearInterval(watch);
  process.send?.(report);
}

/** `process.exit` would wait for the thread. */
function die(): void {
  process.kill(process.pid, "SIGKILL");
}

process.on("message", (job: Job) => {
  // Garbage from earlier commands does not count against this one's memory limit.
  const ceiling = process.memoryUsage.rss() + job.limits.memoryBytes;
  watch = setInterval(() => {
    if (process.memoryUsage.rss() > ceiling) answer(OUT_OF_MEMORY);
  }, WATCH_EVERY_MS);
  thread.postMessage(job, []);
});
process.on("disconnect", die);
thread.on("message", answer);
thread.on("error", (error) =>
  systemCode(error) === "ERR_WORKER_OUT_OF_MEMORY" ? answer(OUT_OF_MEMORY) : die(),
);
