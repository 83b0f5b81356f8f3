import { stemLength } from "./stem.ts";

/**
 * Cuts UTF-8 into hashed terms, in one pass and without making strings.
 *
 * - A word is one stemmed part of an identifier or of prose: `getUsers` has `get` and `user`.
 * - A pair is two neighbouring words, hashed as if they were written as one. So "eye dropper",
 *   `EyeDropper`, `eye_dropper` and `eyedropper` all meet in one term.
 * - A whole is an identifier of three or more words.
 *
 * Scripts that are written without spaces give a word for every two neighbouring characters.
 */

export const WORD = 0;
const PAIR = 1;
const WHOLE = 2;

/** Reused from call to call, so that cutting allocates nothing. */
export interface TermBuffer {
  count: number;
  /** Four numbers for each term: its hash, its kind, and the bytes at which it starts and ends. */
  data: Int32Array;
}

export interface Term {
  hash: number;
  kind: number;
  text: string;
}

const MULTIPLIER = 0x2f0b4c87;
const MAX_WORD = 40;
/** More parts than this are a hash or base64, which nobody searches for. */
const MAX_PARTS = 10;

const [SPACE, HYPHEN, DOT, BACKSLASH, UNDERSCORE] = [0x20, 0x2d, 0x2e, 0x5c, 0x5f];
const [LETTER_A, LETTER_N, LETTER_S, LETTER_Z] = [0x61, 0x6e, 0x73, 0x7a];

const [SEPARATOR, LOWER, UPPER, DIGIT, BEYOND_ASCII] = [0, 1, 2, 3, 4];
const BYTE_CLASS = Uint8Array.from({ length: 256 }, (_, byte) => {
  if (byte >= 0xc2 && byte < 0xf0) return BEYOND_ASCII;
  if (byte >= LETTER_A && byte <= LETTER_Z) return LOWER;
  if (byte >= 0x41 && byte <= 0x5a) return UPPER;
  return byte >= 0x30 && byte <= 0x39 ? DIGIT : SEPARATOR;
});

/** With a polynomial hash, that of two words joined follows from theirs in one step. */
const POWERS = new Int32Array(MAX_WORD + 1).fill(1);
for (let at = 1; at <= MAX_WORD; at++) POWERS[at] = Math.imul(POWERS[at - 1]!, MULTIPLIER);

const word = new Uint16Array(MAX_WORD);
const prefixHashes = new Int32Array(MAX_WORD + 1);

export function termBuffer(): TermBuffer {
  return { count: 0, data: new Int32Array(1024) };
}

/** Replaces the terms in `out`. Without `phrases`, only the parts of one identifier form pairs. */
export function cutTerms(
  bytes: Uint8Array,
  from: number,
  to: number,
  out: TermBuffer,
  phrases = true,
): void {
  if (out.data.length < (to - from + 1) * 8) out.data = new Int32Array((to - from + 1) * 16);
  out.count = 0;

  let previousHash = 0;
  let previousStart = 0;
  let previousEnd = -2;
  let identifierHash = 0;
  let identifierStart = 0;
  let parts = 0;

  for (let at = from; at < to;) {
    const byteClass = BYTE_CLASS[bytes[at]!];
    if (byteClass === SEPARATOR) {
      at += bytes[at] === BACKSLASH && bytes[at + 1] === LETTER_N ? 2 : 1;
      continue;
    }
    const start = at;
    at = byteClass === DIGIT ? readDigits(bytes, at, to) : readLetters(bytes, at, to);
    if (at === start) {
      at = cutUnspaced(bytes, at, to, out);
      continue;
    }

    const length = wordLength;
    const between = start === previousEnd + 1 ? bytes[previousEnd]! : 0;
    const sameIdentifier = start === previousEnd || between === UNDERSCORE || between === HYPHEN;
    parts = sameIdentifier ? parts + 1 : 1;
    if (!sameIdentifier) {
      identifierHash = 0;
      identifierStart = start;
    }

    if (parts <= MAX_PARTS) {
      const stem = stemLength(word, length);
      const hash = prefixHashes[stem]!;
      // The whole that the word before gave was only the start of this one.
      if (parts > 3) out.count--;
      if (length > 1) push(out, hash, WORD, start, at);
      if (sameIdentifier || (phrases && (between === SPACE || between === DOT))) {
        push(out, (Math.imul(previousHash, POWERS[stem]!) + hash) | 0, PAIR, previousStart, at);
      }
      if (parts >= 3)
        push(
          out,
          (Math.imul(identifierHash, POWERS[stem]!) + hash) | 0,
          WHOLE,
          identifierStart,
          at,
        );
    }
    previousHash = prefixHashes[length]!;
    identifierHash = (Math.imul(identifierHash, POWERS[length]!) + previousHash) | 0;
    previousStart = start;
    previousEnd = at;
  }
}

/** The terms of a short text, such as an intent, with the text that each came from. */
export function termsOf(text: string): Term[] {
  const bytes = Buffer.from(text);
  cutTerms(bytes, 0, bytes.length, scratch);
  const { data } = scratch;
  return Array.from({ length: scratch.count }, (_, at) => ({
    hash: data[at * 4]!,
    kind: data[at * 4 + 1]!,
    text: bytes.toString("utf8", data[at * 4 + 2], data[at * 4 + 3]),
  }));
}

const scratch = termBuffer();

/** For what must match exactly, such as a path. */
export function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++)
    hash = (Math.imul(hash, MULTIPLIER) + text.charCodeAt(at)) | 0;
  return hash;
}

function push(out: TermBuffer, hash: number, kind: number, start: number, end: number): void {
  const at = out.count++ * 4;
  const { data } = out;
  data[at] = hash;
  data[at + 1] = kind;
  data[at + 2] = start;
  data[at + 3] = end;
}

let wordLength = 0;

function append(code: number): void {
  if (wordLength === MAX_WORD) return;
  word[wordLength] = code;
  prefixHashes[wordLength + 1] = Math.imul(prefixHashes[wordLength]!, MULTIPLIER) + code;
  wordLength++;
}

function readDigits(bytes: Uint8Array, start: number, to: number): number {
  let at = start;
  for (wordLength = 0; at < to && BYTE_CLASS[bytes[at]!] === DIGIT; at++) append(bytes[at]!);
  return at;
}

/** Reads one word into `word`, in lower case and without accents, and gives where it ends. */
function readLetters(bytes: Uint8Array, start: number, to: number): number {
  let at = start;
  wordLength = 0;
  for (; at < to && BYTE_CLASS[bytes[at]!] === UPPER; at++) {
    if (at > start && startsNextWord(bytes, at)) return at;
    append(bytes[at]! | 0x20);
  }
  while (at < to) {
    at = readLowerCase(bytes, at, to);
    const byte = at < to ? bytes[at]! : 0;
    if (BYTE_CLASS[byte] !== BEYOND_ASCII) break;
    const folded = fold(codeAt(bytes, at));
    if (folded === NO_LETTER || folded === UNSPACED || (folded === ACCENT && at === start)) break;
    if (folded !== ACCENT) append(folded);
    at += byte < 0xe0 ? 2 : 3;
  }
  return at;
}

/** Most of any repository passes through this loop, so it is `append` with its state in locals. */
function readLowerCase(bytes: Uint8Array, start: number, to: number): number {
  let length = wordLength;
  let hash = prefixHashes[length]!;
  let at = start;
  for (; at < to; at++) {
    const byte = bytes[at]!;
    if (byte < LETTER_A || byte > LETTER_Z) break;
    if (length === MAX_WORD) continue;
    word[length] = byte;
    prefixHashes[++length] = hash = (Math.imul(hash, MULTIPLIER) + byte) | 0;
  }
  wordLength = length;
  return at;
}

/** The `P` of `HTMLParser`, but not the `L` of `URLs`. */
function startsNextWord(bytes: Uint8Array, at: number): boolean {
  const next = bytes[at + 1] ?? 0;
  return (
    BYTE_CLASS[next] === LOWER && (next !== LETTER_S || BYTE_CLASS[bytes[at + 2] ?? 0] === LOWER)
  );
}

function cutUnspaced(bytes: Uint8Array, start: number, to: number, out: TermBuffer): number {
  let at = start;
  let previous = 0;
  for (; at < to && bytes[at]! >> 4 === 0xe; at += 3) {
    const code = codeAt(bytes, at);
    if (fold(code) !== UNSPACED) break;
    if (previous !== 0) push(out, Math.imul(previous, MULTIPLIER) + code, WORD, at - 3, at + 3);
    previous = code;
  }
  if (at === start + 3) push(out, previous, WORD, start, at);
  return Math.max(at, start + 1);
}

function codeAt(bytes: Uint8Array, at: number): number {
  const lead = bytes[at]!;
  const second = bytes[at + 1]! & 0x3f;
  return lead < 0xe0
    ? ((lead & 0x1f) << 6) | second
    : ((lead & 0x0f) << 12) | (second << 6) | (bytes[at + 2]! & 0x3f);
}

const [NO_LETTER, ACCENT, UNSPACED] = [1, 2, 3];
const foldedCodes = new Uint16Array(0x10000);

function fold(code: number): number {
  return (foldedCodes[code] ||= foldAnew(code));
}

function foldAnew(code: number): number {
  const character = String.fromCharCode(code);
  if (!/[\p{L}\p{M}]/u.test(character)) return NO_LETTER;
  if (
    /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f]/.test(
      character,
    )
  )
    return UNSPACED;
  return /\p{M}/u.test(character)
    ? ACCENT
    : character.toLowerCase().normalize("NFKD").charCodeAt(0);
}
