// The last resort, for the many forms that no binding describes: `password = prod ? env : "Xy7…"`.
// Only a value that could hardly be anything but a password counts here.

import { endOfMatch, matchesOf, type Span } from "../scanning.ts";
import { needsQuotes, type Syntax } from "../syntax.ts";
import { isSecret, looksChosen } from "../values.ts";
import type { SecretName } from "./secret-names.ts";

const REST_OF_LINE = /[^\n]{0,120}/y;
/** A heading, with its value alone on a line below, perhaps in a code block. */
const LINE_BELOW = /[*:]{0,3}\n{1,3}(?:```\w{0,10}\n|[=~-]{3,80}\n{1,2})? {0,8}\S{1,120}(?=\n|$)/y;
const QUOTED_WORD = /(?<=["'`])[^\s"'`\\]{8,}(?=\\?["'`])/g;
const WORD = /[^\s"'`<>()[\]{}|,;:=*]{7,}[\w!]/g;

export function secretsNear(name: Span, meaning: SecretName, text: string, syntax: Syntax): Span[] {
  const below = syntax === "prose" ? endOfMatch(LINE_BELOW, text, name.end) : undefined;
  const after = text.slice(name.end, below ?? endOfMatch(REST_OF_LINE, text, name.end));
  if (!/\d/.test(after)) return [];
  return matchesOf(needsQuotes(syntax) ? QUOTED_WORD : WORD, after)
    .filter(([word]) => looksChosen(word) && !word.toLowerCase().endsWith(meaning.head))
    .filter(([word]) => isSecret(word, meaning, "any", syntax))
    .map(({ index, 0: word }) => ({
      start: name.end + index,
      end: name.end + index + word.length,
    }));
}
