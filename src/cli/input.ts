import { createReadStream } from "node:fs";
import { addAbortSignal } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { OVER_THE_LIMIT, readBounded } from "../base/disk/read-bounded.ts";
import { badInput, type GroundplanError, messageOf, systemCode } from "../base/errors.ts";
import { notice } from "../base/progress.ts";
import { decodeText, isLossy, lettersLost } from "../base/text/decode.ts";
import type { Terminal } from "./terminal.ts";

/** The intent, from wherever the user put it: an argument, `-` for stdin, or a file. */
export async function readIntent(
  words: string[],
  file: string | undefined,
  terminal: Terminal,
): Promise<string> {
  // In a pasted log, a colour code's last letter would join the word, or the secret, after it.
  return stripVTControlCharacters(await givenIntent(words, file, terminal));
}

async function givenIntent(
  words: string[],
  file: string | undefined,
  terminal: Terminal,
): Promise<string> {
  if (words.length > 0 && file !== undefined) {
    throw badInput(
      "two_intents",
      "There is an intent both as an argument and in --intent-file.",
      "Give just one of them.",
    );
  }
  if (file !== undefined) return readUserText(file, "intent", terminal);
  if (words.length === 1 && words[0] === "-") return readUserText("-", "intent", terminal);
  if (words.length > 0) return words.join(" ");
  throw badInput(
    "intent_missing",
    "No intent was given.",
    "Say what should change in quotes, or give - for stdin, or --intent-file FILE.",
  );
}

/** A file that the user hands us. `-` is stdin. */
export async function readUserText(
  file: string,
  what: string,
  terminal: Terminal,
): Promise<string> {
  const place = file === "-" ? "stdin" : file;
  let bytes: Buffer | undefined;
  try {
    const stream = file === "-" ? process.stdin : createReadStream(file);
    bytes = await readBounded(addAbortSignal(terminal.signal, stream));
  } catch (error) {
    const cause = { ENOENT: "there is no such file", EISDIR: "it is a folder" }[
      systemCode(error) ?? ""
    ];
    throw badInput(
      `${what}_unreadable`,
      `The ${what} in ${place} can't be read: ${cause ?? messageOf(error)}.`,
      "Check the path.",
    );
  }
  if (!bytes) throw tooMuch(what, place);
  const text = decodeText(bytes);
  if (text === undefined)
    throw badInput(
      `${what}_not_text`,
      `The ${what} in ${place} is not text.`,
      "Save it as plain text.",
    );
  if (isLossy(bytes, text)) notice(terminal, lettersLost(`The ${what} in ${place}`));
  return text;
}

export function tooMuch(what: string, place: string): GroundplanError {
  return badInput(
    `${what}_too_large`,
    `The ${what} in ${place} is ${OVER_THE_LIMIT}, which is the limit.`,
    "See that it is the one you meant, and keep only the part that matters.",
  );
}
