import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { MAX_HANDED_IN_BYTES } from "../../base/disk/read-bounded.ts";
import { tooMuch } from "../input.ts";

/** Where messages come from, and what Ctrl-C means while they do. */
export interface Keyboard {
  /** Whether a person is typing. */
  isLive: boolean;
  /** Whether the next message will be typed at a prompt, and so need not be shown again. */
  willPrompt: () => boolean;
  /** Whether a pipe has sent nothing at all so far. */
  isSilent: () => boolean;
  /** Nothing, once the input has ended or the user has left. */
  next: () => Promise<string | undefined>;
  /** While `work` runs, Ctrl-C stops it and nothing else. */
  stoppable: <T>(work: (signal: AbortSignal) => Promise<T>) => Promise<T>;
  close: () => void;
}

/** Lines that come closer together than anyone types were pasted, and are one message. */
const PASTE_MS = 25;

export function openKeyboard(leaving: AbortSignal): Keyboard {
  const isLive = process.stdin.isTTY && process.stderr.isTTY;
  const input = createInterface({
    input: process.stdin,
    output: isLive ? process.stderr : undefined,
    terminal: isLive,
    prompt: "",
    crlfDelay: Infinity,
    signal: leaving,
  });
  const lines: string[] = [];
  let hasEnded = process.stdin.readableEnded;
  let wake: (() => void) | undefined;
  let turn: AbortController | undefined;
  let isWarned = false;

  input.on("line", (line) => {
    lines.push(stripVTControlCharacters(line));
    isWarned = false;
    wake?.();
  });
  input.on("close", () => {
    hasEnded = true;
    wake?.();
  });

  // Lines wait here for their turn, and a pipe may never end.
  let received = 0;
  process.stdin.on("data", (bytes: Buffer) => {
    received += bytes.length;
    if (received > MAX_HANDED_IN_BYTES) input.close();
  });

  function interrupt(): void {
    if (turn?.signal.aborted) return leave();
    if (turn) return turn.abort();
    if (!isLive || (isWarned && input.line === "")) return input.close();
    isWarned = input.line === "";
    input.write(null, { ctrl: true, name: "e" });
    input.write(null, { ctrl: true, name: "u" });
    if (isWarned) process.stderr.write("\n(Ctrl-C again, or Ctrl-D, leaves.)\n");
    input.prompt();
  }
  // A terminal in raw mode sends the key to readline. Otherwise it comes as a signal.
  const usualListeners = process.listeners("SIGINT");
  const leave = (): void => usualListeners.forEach((listener) => listener("SIGINT"));
  process.removeAllListeners("SIGINT").on("SIGINT", interrupt);
  input.on("SIGINT", interrupt);

  const willPrompt = (): boolean => isLive && !hasEnded && lines.length === 0;

  async function next(): Promise<string | undefined> {
    if (willPrompt()) {
      input.setPrompt("> ");
      input.prompt(true);
    }
    if (lines.length === 0 && !hasEnded) await new Promise<void>((resolve) => (wake = resolve));
    input.setPrompt("");
    if (received > MAX_HANDED_IN_BYTES) throw tooMuch("conversation", "stdin");
    if (lines.length === 0 || leaving.aborted) return undefined;
    if (!isLive) return lines.shift();

    for (let seen = 0; seen < lines.length; await sleep(PASTE_MS)) seen = lines.length;
    // The last line of a paste has no Enter after it yet. It is still part of the message.
    if (lines.length > 0 && input.line !== "" && !hasEnded) {
      await new Promise<void>((resolve) => (wake = resolve));
    }
    return lines.splice(0).join("\n");
  }

  return {
    isLive,
    willPrompt,
    isSilent: () => !isLive && !process.stdin.readableDidRead,
    next,
    async stoppable(work) {
      turn = new AbortController();
      try {
        return await work(AbortSignal.any([turn.signal, leaving]));
      } finally {
        turn = undefined;
      }
    },
    close() {
      input.close();
      process.stdin.destroy();
      process.off("SIGINT", interrupt);
      for (const listener of usualListeners) process.once("SIGINT", listener);
    },
  };
}
