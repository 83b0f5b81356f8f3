import { findCallSecrets } from "./redaction/calls.ts";
import { findCommandLineSecrets } from "./redaction/command-lines.ts";
import { findNamedSecrets } from "./redaction/names/named-secrets.ts";
import { findPlacedSecrets } from "./redaction/places.ts";
import { findPrivateKeys } from "./redaction/private-keys.ts";
import { REDACTED, type Span } from "./redaction/scanning.ts";
import { findServiceTokens, findTokensInName } from "./redaction/service-tokens.ts";
import { findStructuredSecrets } from "./redaction/structure/structured-secrets.ts";
import { syntaxOf } from "./redaction/syntax.ts";
import { findTableSecrets } from "./redaction/tables.ts";

export { REDACTED };

/** Raise this whenever more is redacted, so that copies made under the old rules are made again. */
export const REDACTION_VERSION = 5;

const FINDERS = [
  findPrivateKeys,
  findServiceTokens,
  findPlacedSecrets,
  findCommandLineSecrets,
  findCallSecrets,
  findNamedSecrets,
  findStructuredSecrets,
  findTableSecrets,
];

/** Real text settles after one pass, and the second only confirms it. */
const MAX_PASSES = 8;

/**
 * Replaces each secret with `REDACTED`, and keeps every line where it was.
 * `path` tells the syntax. Without one the text is prose, which may quote code.
 */
export function redact(text: string, path?: string): string {
  const syntax = syntaxOf(path);

  // Taking one secret out can change how its neighbours read, so go on until nothing changes.
  let current = text;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const secrets = FINDERS.flatMap((find) => find(current, syntax));
    const next = replaceSpans(current, secrets);
    if (next === current) return current;
    current = next;
  }
  // Only crafted text needs this many passes. Blank it, as more passes would take quadratic time.
  return blankLines(current);
}

/** For the name of a branch or a file, in which `_` separates words. Quick on ordinary names. */
export function redactName(name: string): string {
  const rest = replaceSpans(name, findTokensInName(name));
  if (!rest.includes("=")) return rest;
  // With its folder or extension, the value in `password=hunter2.txt` would read as a path.
  return rest.replaceAll(/(?:(?!\.\w{1,5}$)[^/])+/g, (part) => redact(part));
}

function replaceSpans(text: string, spans: readonly Span[]): string {
  let result = "";
  let copied = 0;
  for (const { start, end } of merged(spans)) {
    result += text.slice(copied, start) + blankLines(text.slice(start, end));
    copied = end;
  }
  return result + text.slice(copied);
}

function merged(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else result.push({ ...span });
  }
  return result;
}

/** Indentation and empty lines stay, so that a block keeps its shape. */
function blankLines(secret: string): string {
  return secret.replaceAll(/\S[^\n]*/g, REDACTED);
}
