import { outsideFailure } from "../base/errors.ts";
import type { Controls } from "../base/progress.ts";
import { counted } from "../base/text/phrases.ts";
import type { Endpoint } from "./endpoint.ts";

export interface TimedControls extends Controls {
  /** Fires when the caller cancels, or when time runs out. */
  signal: AbortSignal;
  millisecondsLeft: () => number;
}

/** Runs `work` with a timeout. If it is stopped, the error says whether by the timeout or by the caller. */
export async function withDeadline<T>(
  { name, destination }: Endpoint,
  seconds: number,
  controls: Controls,
  work: (controls: TimedControls) => Promise<T>,
): Promise<T> {
  const expiry = new AbortController();
  const signal = AbortSignal.any([expiry.signal, ...(controls.signal ? [controls.signal] : [])]);
  const endsAt = performance.now() + seconds * 1000;
  const timer = setTimeout(() => {
    const message = `${name} at ${destination} gave no answer within ${counted(seconds, "second")}.`;
    const hint = "Try again, or allow more seconds in GROUNDPLAN_MODEL_TIMEOUT.";
    expiry.abort(outsideFailure("model_timeout", message, hint));
  }, seconds * 1000);

  try {
    signal.throwIfAborted();
    return await work({ ...controls, signal, millisecondsLeft: () => endsAt - performance.now() });
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
