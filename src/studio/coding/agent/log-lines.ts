import { stripVTControlCharacters } from "node:util";
import { redact, REDACTED } from "../../../base/guard/redact.ts";
import { counted, shortened } from "../../../base/text/phrases.ts";
import { printable } from "../../../base/text/printable.ts";

export interface LogLines {
  add: (text: string) => void;
  /** Takes a last line that has no line end as whole. */
  end: () => void;
  /** The whole lines that have come since the last call, safe to store and to show. */
  take: () => string;
}

/** Far more of a line is redacted than is shown, so that no secret is shown for being cut in two. */
const LINE = { read: 16_000, shown: 4000 };
/** Room for the longest private key, whose first line says what the others are. */
const CONTEXT = 8000;
const MAX_AT_ONCE = 100_000;

/** One stream of a program's output. It comes in pieces that may end anywhere, even in a secret. */
export function logLines(secrets: readonly string[]): LogLines {
  let [unfinished, earlier, waiting] = ["", "", ""];
  let skipped = 0;

  function add(text: string): void {
    const lines = (unfinished + text).split("\n").map((line) => line.slice(0, LINE.read));
    unfinished = lines.pop()!;
    waiting += lines.map((line) => `${line}\n`).join("");
    if (waiting.length <= MAX_AT_ONCE) return;
    const dropped = waiting.slice(0, waiting.indexOf("\n", waiting.length - MAX_AT_ONCE) + 1);
    skipped += dropped.split("\n").length - 1;
    earlier = (earlier + cleaned(dropped.slice(-CONTEXT))).slice(-CONTEXT);
    waiting = waiting.slice(dropped.length);
  }

  function cleaned(text: string): string {
    const plain = printable(stripVTControlCharacters(text).replaceAll(/\r+\n?/g, "\n"));
    return secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), plain);
  }

  function take(): string {
    if (waiting === "") return "";
    const text = earlier + cleaned(waiting);
    // Redaction keeps every line where it was, so the new ones can be told from their context.
    const lines = redact(text)
      .split("\n")
      .slice(earlier.split("\n").length - 1);
    const gap = skipped > 0 ? `(${counted(skipped, "line")} came too fast to keep)\n` : "";
    [earlier, waiting, skipped] = [text.slice(-CONTEXT), "", 0];
    return gap + lines.map((line) => shortened(line, LINE.shown)).join("\n");
  }

  return { add, end: () => add(unfinished && "\n"), take };
}
