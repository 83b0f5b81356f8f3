import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 90_000;
const FIRST_PAUSE_MS = 15;
const MAX_PAUSE_MS = 250;

let news = new AbortController();

/**
 * Gives the first truthy value of `probe`, and waits as long as a loaded machine may need.
 * A probe is often a whole request, so the pauses between them grow until there is news.
 */
export async function eventually(probe) {
  const deadline = performance.now() + PATIENCE_MS;
  for (let pause = FIRST_PAUSE_MS; performance.now() < deadline;) {
    const { signal } = news;
    const value = await probe();
    if (value) return value;
    await sleep(pause, undefined, { signal }).catch(() => sleep(5));
    pause = signal.aborted ? FIRST_PAUSE_MS : Math.min(pause * 2, MAX_PAUSE_MS);
  }
  throw new Error(`This never came true: ${probe}`);
}

/** Tells those who wait that something has happened, such as the end of a job. */
export function probeAgain() {
  news.abort();
  news = new AbortController();
}
