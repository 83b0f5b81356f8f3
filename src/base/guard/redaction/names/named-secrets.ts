// A literal given to a name such as `password`: find the name, follow it to a value, judge that.

import { endOfMatch, matchesAt, type Span } from "../scanning.ts";
import type { Syntax } from "../syntax.ts";
import { isSecret } from "../values.ts";
import { type Binding, BINDINGS } from "./bindings.ts";
import { secretsNear } from "./nearby.ts";
import { continuationsOf, heredocAt, quotedAt } from "./quoted.ts";
import { highestBar, HINT, secretName } from "./secret-names.ts";
import { type Site, unquotedAt, type Value } from "./unquoted.ts";

/** People write `API key` as two words. */
const NAME_BEFORE =
  /(?<=((?:\b(?:api|secret|access|licen[cs]e|master|encryption|signing) (?=key))?[\w.-]{0,80}))/iy;
/** `db.password.prod =` is one name, and `password.equals(` is not. */
const NAME_AFTER =
  /\w*(?:-\w+)*(?:(?:\.[\w-]{1,40}){1,6}(?=["'\]]{0,2} {0,40}[=:](?!=)|["'],|>))?/y;
/** In `"/reset/:token" => "target"`, the name is only the end of a route. */
const ENDS_ROUTE = /(?<=\/[:*]?)[\w.-]{1,80}["']/y;
/** In `shown ? "password" : "text"`, the colon gives nothing a value. */
const AFTER_QUESTION_MARK = /(?<=\s\? ["']?)/y;
const STARTS_LINE = /(?<=^[ \t]{0,80}["']?)/my;
const QUOTE_BELOW =
  /(?:\\|(?:\/\/|#) [^\n]{0,120})?\n[ \t]{0,80}(?=["'`](?!"")(?![^\n]{0,80}["']:))/y;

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
    if (binding.only && binding.only !== syntax) continue;
    const at = endOfMatch(binding.link, text, name.end);
    if (at === undefined || (binding.lead && !matchesAt(binding.lead, text, name.start))) continue;

    const value = valueAt({ text, syntax, name, at }, binding);
    if (!value) continue;
    // The less sure the name, the form or the file, the more the value must look like a secret.
    const bar = highestBar(
      meaning.bar,
      binding.bar,
      value.bar,
      isLabelOrRoute(name, text, syntax) ? "password_like" : "any",
    );
    const holdsSecret = isSecret(text.slice(value.start, value.end), meaning, bar, syntax);
    return holdsSecret ? [value, ...continuationsOf(text, value)] : [];
  }
  const isTelling = meaning.bar === "any" || meaning.head === "credentials";
  return isTelling && syntax !== "catalogue" ? secretsNear(name, meaning, text, syntax) : [];
}

function isLabelOrRoute(name: Span, text: string, syntax: Syntax): boolean {
  const isPhraseInCode = syntax === "code" && text.slice(name.start, name.end).includes(" ");
  return syntax === "catalogue" || isPhraseInCode || matchesAt(ENDS_ROUTE, text, name.start);
}

function valueAt(site: Site, { bare }: Binding): Value | undefined {
  const quoted = heredocAt(site.text, site.at) ?? quotedAt(site.text, startBelow(site) ?? site.at);
  return quoted ?? (bare && unquotedAt(site, bare));
}

/** A formatter moves a long literal to the next line. After `if token:`, a block starts there. */
function startBelow({ text, name, at }: Site): number | undefined {
  const opensBlock = text[at - 1] === ":" && !matchesAt(STARTS_LINE, text, name.start);
  return opensBlock ? undefined : endOfMatch(QUOTE_BELOW, text, at);
}
