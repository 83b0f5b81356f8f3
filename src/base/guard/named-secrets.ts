// A literal given to a name such as `password`: find the name, follow it to a value, judge that.

import { type Binding, BINDINGS } from "./bindings.ts";
import { continuationsOf, quotedAt } from "./quoted.ts";
import { endOfMatch, matchesAt, type Span } from "./scanning.ts";
import { type Bar, HINT, type SecretName, secretName } from "./secret-names.ts";
import type { Syntax } from "./syntax.ts";
import { type Site, unquotedAt, type Value } from "./unquoted.ts";
import { isSecret } from "./values.ts";

const NAME_BEFORE = /(?<=([\w.-]{0,80}))/y;
const NAME_AFTER = /\w*(?:-\w+)*/y;
/** In `shown ? "password" : "text"`, the colon gives nothing a value. */
const AFTER_QUESTION_MARK = /(?<=\s\? ["']?)/y;
const STARTS_LINE = /(?<=^[ \t]{0,80}["']?)/my;
const QUOTE_BELOW = /\\?\n[ \t]{0,80}(?=["'`](?!"")(?![^\n]{0,80}["']:))/y;

const BARS_RISING: readonly Bar[] = ["any", "password_like", "random"];
const ALL_BINDINGS = Object.values(BINDINGS);

export function findNamedSecrets(text: string, syntax: Syntax): Span[] {
  const secrets: Span[] = [];
  for (let from = 0, name; (name = nextName(text, from));) {
    const found = secretsGivenTo(name, text, syntax);
    for (const secret of found) secrets.push(secret);
    from = found.at(-1)?.end ?? name.end;
  }
  return secrets;
}

function nextName(text: string, from: number): Span | undefined {
  const hintEnd = endOfMatch(HINT, text, from);
  if (hintEnd === undefined) return;
  const end = endOfMatch(NAME_AFTER, text, hintEnd) ?? hintEnd;
  NAME_BEFORE.lastIndex = end;
  return { start: end - (NAME_BEFORE.exec(text)?.[1]?.length ?? 0), end };
}

function secretsGivenTo(name: Span, text: string, syntax: Syntax): Span[] {
  const meaning = secretName(text.slice(name.start, name.end));
  if (!meaning || matchesAt(AFTER_QUESTION_MARK, text, name.start)) return [];

  for (const binding of ALL_BINDINGS) {
    const at = endOfMatch(binding.link, text, name.end);
    if (at === undefined || (binding.lead && !matchesAt(binding.lead, text, name.start))) continue;

    const value = valueAt({ text, syntax, name, at }, binding);
    if (!value) continue;
    const bar = highestBar(meaning, binding, value, syntax);
    const holdsSecret = isSecret(text.slice(value.start, value.end), meaning, bar);
    return holdsSecret ? [value, ...continuationsOf(text, value)] : [];
  }
  return [];
}

function valueAt(site: Site, { bare }: Binding): Value | undefined {
  const quoted = quotedAt(site.text, startBelow(site) ?? site.at);
  return quoted ?? (bare && unquotedAt(site, bare));
}

/** A formatter moves a long literal to the next line. After `if token:`, a block starts there. */
function startBelow({ text, name, at }: Site): number | undefined {
  const opensBlock = text[at - 1] === ":" && !matchesAt(STARTS_LINE, text, name.start);
  return opensBlock ? undefined : endOfMatch(QUOTE_BELOW, text, at);
}

/** Doubt about the name, the form, the value or the file asks more of the value. */
function highestBar(name: SecretName, binding: Binding, value: Value, syntax: Syntax): Bar {
  const bars = [name.bar, binding.bar, value.bar, syntax === "catalogue" && "password_like"];
  return BARS_RISING.findLast((bar) => bars.includes(bar)) ?? "any";
}
