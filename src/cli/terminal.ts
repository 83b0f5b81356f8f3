import type { Controls, Progress } from "../base/progress.ts";
import { shortened } from "../base/text/phrases.ts";
import { printableJson } from "../base/text/printable.ts";
import { dim, render } from "./style.ts";

/** All that a command may do to the terminal. Results go to stdout, everything else to stderr. */
export interface Terminal extends Required<Controls> {
  /** The width to wrap prose at. */
  columns: number;
  /** Prints the value with `--json`, else the lines that `describe` gives. */
  result: (value: object, describe: () => string[]) => void;
  warn: (text: string) => void;
  /** Prints a piece of a streamed result, with no line end added. With `--json` it goes to stderr. */
  stream: (text: string) => void;
}

const WIDEST = 110;
/** A step that is over sooner would only flicker. */
const QUIET_MS = 400;

export function openTerminal({ json, signal }: { json: boolean; signal: AbortSignal }): Terminal {
  const status = statusLine();

  function print(stream: NodeJS.WriteStream, text: string, end = "\n"): void {
    status.clear();
    const colour = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
    stream.write(render(text, { colour }) + end);
  }

  function onProgress({ kind, message }: Progress): void {
    if (kind === "notice") print(process.stderr, dim(message));
    else status.show(message);
  }

  return {
    signal,
    onProgress,
    columns: Math.min(process.stdout.columns || WIDEST, WIDEST),
    result: (value, describe) =>
      print(process.stdout, json ? printableJson(value) : describe().join("\n")),
    stream: (text) => print(json ? process.stderr : process.stdout, text, ""),
    warn: (text) => print(process.stderr, text),
  };
}

/** One line that is drawn over again, with the seconds that its step has taken. Only on a TTY. */
function statusLine(): { show: (message: string) => void; clear: () => void } {
  const ERASE = "\r\x1b[K";
  let current = { message: "", since: 0 };
  let timer: NodeJS.Timeout | undefined;
  let isDrawn = false;

  function draw(): void {
    if (performance.now() < QUIET_MS) return;
    const seconds = Math.floor((Date.now() - current.since) / 1000);
    const text = `${current.message}…${seconds > 1 ? ` ${seconds}s` : ""}`;
    process.stderr.write(
      ERASE + render(shortened(text, (process.stderr.columns || 80) - 1), { colour: false }),
    );
    isDrawn = true;
  }

  return {
    show(message) {
      if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
      current = { message, since: Date.now() };
      timer ??= setInterval(draw, 250).unref();
      draw();
    },
    clear() {
      clearInterval(timer);
      timer = undefined;
      if (isDrawn) process.stderr.write(ERASE);
      isDrawn = false;
    },
  };
}
