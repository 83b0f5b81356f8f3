import { systemRefusal } from "../base/disk/refusal.ts";
import { GroundplanError, messageOf, outsideFailure } from "../base/errors.ts";
import { redact } from "../base/guard/redact.ts";
import { red } from "./style.ts";
import type { Terminal } from "./terminal.ts";

const EXIT_STATUS = { input: 2, outside: 3 };
const INTERRUPTED = 130;

/** Tells the user what went wrong, with no stack and no secret, and gives the exit status. */
export function reportFailure(
  error: unknown,
  terminal: Terminal,
  { json }: { json: boolean },
): number {
  const { fault, code, message, hint } = explained(error, terminal.signal);
  const report = { code, message: redact(message), hint: redact(hint) };
  terminal.warn(`${red("error:")} ${report.message}\n${report.hint}`);
  if (json) terminal.result({ error: report }, () => []);
  if (process.env.GROUNDPLAN_DEBUG && error instanceof Error)
    terminal.warn(redact(error.stack ?? ""));
  return terminal.signal.aborted ? INTERRUPTED : EXIT_STATUS[fault];
}

function explained(error: unknown, signal: AbortSignal): GroundplanError {
  if (signal.aborted)
    return outsideFailure(
      "cancelled",
      "Stopped before the end.",
      "Nothing was left half-written. Run it again to go on.",
    );
  if (error instanceof GroundplanError) return error;
  const refusal = systemRefusal(error);
  if (refusal) return refusal;
  return outsideFailure(
    "internal_error",
    `Groundplan has a bug: ${messageOf(error)}.`,
    "Please report it. Set GROUNDPLAN_DEBUG=1 to see where it happened.",
  );
}
