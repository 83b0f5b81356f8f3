// A key's body is found piece by piece, so it makes no difference what holds the pieces together:
// line ends, `\n` escapes, string concatenation or comment signs.

import { matchesAt, matchesOf, regex, type Span, spanOf } from "./scanning.ts";

const MARKER =
  /--- ?(BEGIN|END) [A-Z\d ]{0,30}(?:PRIVATE|SECRET|Static) (?:KEY|key)[ \w]{0,7}-{3,5}/g;

const ESCAPE = /\\[nrt]|&#x?\w{1,4};/;
/** An escape, to be passed over, or a run of Base64, in which JSON may write `/` as `\/`. */
const PIECE = regex("g")`${ESCAPE}|((?:[A-Za-z\d+/=]|\\/)+)`;
const FULL_LINE = /(?<!\\)[A-Za-z\d+/]{60}/;
const STARTS_LINE = /(?<=(?:\n|\\n|["'`]|---)[ \t#*>]{0,80})/y;
const ENDS_LINE = /[ \t]{0,8}(?:$|[\n\\"'`]|---)/y;

/** Shorter runs could be words. */
const FULL_PIECE = 20;
/** Room between two pieces for headers such as `DEK-Info`. After that, the key has ended. */
const MAX_GAP = 200;
/** Room for a key of 4,096 bits and its indentation. */
const MAX_HEADLESS_BODY = 5000;

export function findPrivateKeys(text: string): Span[] {
  const markers = matchesOf(MARKER, text);
  return markers.flatMap((marker, index) => {
    if (marker[1] === "BEGIN") {
      return bodyAfterHeader(text, spanOf(marker).end, markers[index + 1]?.index ?? text.length);
    }
    const previous = markers[index - 1];
    if (previous?.[1] === "BEGIN") return [];

    const start = Math.max(previous?.index ?? 0, marker.index - MAX_HEADLESS_BODY);
    return headlessBody(text, start, marker.index);
  });
}

/** With its top cut off, a key is taken to begin at the first full line of Base64. */
function headlessBody(text: string, start: number, end: number): Span[] {
  const offset = text.slice(start, end).search(FULL_LINE);
  return offset === -1 ? [] : bodyAfterHeader(text, start + offset, end);
}

function bodyAfterHeader(text: string, start: number, end: number): Span[] {
  const region = text.slice(start, end);
  const body: Span[] = [];
  let reached = start;
  let followsKey = true;

  for (const match of region.matchAll(PIECE)) {
    const run = match[1];
    if (run === undefined || !/\w/.test(run)) continue;
    const piece = { start: start + match.index, end: start + match.index + run.length };
    if (piece.start - reached > MAX_GAP) break;

    const isLast = body.length > 0 && (run.endsWith("=") || end - piece.end < 4);
    followsKey = isFullPiece(run) || isLast || (followsKey && fillsLine(text, piece));
    if (!followsKey) continue;
    body.push(piece);
    reached = piece.end;
  }
  return body;
}

/** Unlike Base64, a long name has no digits and its capitals stand alone. */
function isFullPiece(run: string): boolean {
  return run.length >= FULL_PIECE && /[\d+]|[A-Z]{3}|^[a-z]+$/.test(run);
}

function fillsLine(text: string, piece: Span): boolean {
  return matchesAt(STARTS_LINE, text, piece.start) && matchesAt(ENDS_LINE, text, piece.end);
}
