import { printable } from "../../base/text/printable.ts";
import type { Log } from "../../studio/backend/log.ts";

const LEVELS = ["debug", "info", "warn", "error"];

/** One JSON object a line, on stderr. A person at a terminal is shown only what went wrong. */
export function openLog(): Log {
  const chosen = LEVELS.indexOf(process.env.GROUNDPLAN_LOG ?? "");
  const least = chosen >= 0 ? chosen : LEVELS.indexOf(process.stderr.isTTY ? "warn" : "info");
  return (entry) => {
    if (LEVELS.indexOf(entry.level) < least) return;
    const line = JSON.stringify({ time: new Date().toISOString(), ...entry });
    process.stderr.write(`${printable(line)}\n`);
  };
}
