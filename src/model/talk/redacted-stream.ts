import { afterLeadingThought } from "../unwrap.ts";

export interface RedactedStream {
  add: (piece: string) => void;
  /** Passes on what was held back, and gives the whole text, redacted. */
  end: () => string;
}

/** Words, and names in backticks, with none of the signs that could open a secret. */
const PLAIN_WORD =
  /(?:[*(]*(?:[\p{L}-]{1,19}(?:['’]\p{L}{1,2})?|`[\w./-]{1,60}(?::\d+(?:-\d+)?)?`|\d{1,2}|#+)[*),.;?!]* +)/uy;
/** Could be the body of a private key, which is recognised only once its closing line arrives. */
const ENCODED = /[A-Za-z\d+/]{60}/;

/**
 * Streams text on as soon as later text can't turn it into a secret: prose word by word, and anything else at
 * the end of its line. Redaction keeps line breaks and always gets the text from its start, so it finds a
 * secret that spans chunks or lines.
 */
export function redactedStream(
  redact: (text: string) => string,
  onText: (text: string) => void,
): RedactedStream {
  let raw = "";
  let settled = 0;
  let nextLook = 0;
  let passed = { line: 0, column: 0 };
  const visible = (): string => afterLeadingThought(raw).replaceAll("\r", "").trimStart();

  function pass(redacted: string): void {
    const lines = redacted.split("\n");
    const fresh = lines.slice(passed.line).join("\n").slice(passed.column);
    if (fresh === "") return;
    passed = { line: lines.length - 1, column: lines.at(-1)!.length };
    onText(fresh);
  }

  return {
    add(piece) {
      raw += piece;
      if (raw.length < nextLook || !/\s/.test(piece)) return;
      nextLook = nextLookAfter(raw.length);
      const text = visible();
      const length = settledLength(text);
      if (length <= settled) return;
      settled = length;
      pass(redact(text.slice(0, length)));
    },
    end() {
      const whole = redact(visible());
      pass(whole);
      return whole.trimEnd();
    },
  };
}

/** Each pass redacts all the text so far, so passes get rarer as it grows, to keep the total time linear. */
function nextLookAfter(length: number): number {
  if (length < 2000) return 0;
  return length < 200_000 ? length * 1.02 : Infinity;
}

function settledLength(text: string): number {
  const lineStart = text.lastIndexOf("\n") + 1;
  const lines = text.slice(0, lineStart).split("\n").slice(0, -1);
  // A key's last line is short, so one line after a run of encoded ones waits too.
  let held = lines.length - (ENCODED.test(lines.at(-1) ?? "") ? 0 : 1);
  if (ENCODED.test(lines[held - 1] ?? "")) {
    while (ENCODED.test(lines[held - 1] ?? "")) held--;
    return lines.slice(0, held).reduce((length, line) => length + line.length + 1, 0);
  }

  let length = lineStart;
  PLAIN_WORD.lastIndex = lineStart;
  while (PLAIN_WORD.test(text)) length = PLAIN_WORD.lastIndex;
  return length;
}
