// JSON, HCL, YAML's inline collections, and the object and list literals of most languages.

import { anyOf, endOfMatch, matchesAt, regex } from "../scanning.ts";
import { addEntry, type Entry } from "./entry.ts";

/** The name of brackets that hold code and not data: a call, an index or a function's body. */
export const CODE = "()";

const COMMENT = /(?<!\S)(?:\/\/|#(?!\S))[^\n]*|(?<!\S)\/\*[^]*?(?:\*\/|$)/;
const STRING = /[bru@]?(?:"(?:[^"\\\n]+|\\.?)*"?|'(?:[^'\\\n]+|\\.?)*'?|`[^`\n]*`?)/;
const SIGN = /\[\]|\[REDACTED\]|<[\w, ]{1,40}>|\S|\n/;
const TOKEN = regex("g")`(${COMMENT})|(${STRING})|([\w$.-]+)|${SIGN}`;
const BARE_VALUE = /\$?\{\{[^{}]{0,80}\}\}|\$\{[^{}]{0,80}\}|(?:[^\s,:{}[\]]|:(?=[^\s"']))+/;
const TOKEN_WITH_BARE_VALUES = regex("g")`(${COMMENT})|(${STRING})|(${BARE_VALUE})|${SIGN}`;

const AFTER_KEY = anyOf(
  [
    /: ?[\w.[\]]{1,30}(?:[<[][\w, ]{1,40}[>\]])? =(?![=>])/, // with a type
    /[ \t]{0,40}(?:=>|:=|=(?!=)|:(?!:))/,
  ],
  "y",
);
/** `resource "type" "name" {` in HCL, and `name {` in Gradle and HOCON. */
const BLOCK_LABELS = /(?<=^[ \t]{0,80}[\w.-]{1,80})(?: "[\w.-]{1,80}"){0,2}(?= \{)/my;
const ENDS_VALUE = /[ \t]{0,80}(?:[,;)\]}\n#]|\/[/*]|$)/y;
const OPENS_CODE = anyOf(
  [
    /(?<=[\w>)\]])(?<!\b(?:of|\w{1,12}Of|asList|array|dict|\w{0,6}[Ss]et|Map|freeze|jsonencode))\(/,
    /(?<=[\w)\]])\[/,
    /(?<=(?:\)|\) =>) ?)\{/,
  ],
  "y",
);

interface Options {
  /** The entry whose contents the text is, and where that text starts in its file. */
  into?: Entry;
  offset?: number;
  /** In YAML a word is a value. Elsewhere it is a variable, unless it is `true`. */
  hasBareValues?: boolean;
}

export function readBrackets(text: string, options: Options = {}): Entry {
  const { into: root = addEntry(undefined), offset = 0, hasBareValues = false } = options;
  const tokens = hasBareValues ? TOKEN_WITH_BARE_VALUES : TOKEN;
  let [parent, key, isInExpression] = [root, "", false];

  tokens.lastIndex = 0;
  for (let match; (match = tokens.exec(text));) {
    const [token, comment, string, word] = match;
    if (comment || (token === "\n" && !isInExpression)) continue;

    if (string ?? word) {
      const start = match.index + (string ? string.search(/["'`]/) + 1 : 0);
      const end = Math.max(start, tokens.lastIndex - (string ? 1 : 0));
      const labelsEnd = key || string ? undefined : endOfMatch(BLOCK_LABELS, text, end);
      const keyEnd = labelsEnd ?? endOfMatch(AFTER_KEY, text, tokens.lastIndex);
      if (keyEnd !== undefined) {
        key = text.slice(start, labelsEnd ?? end).replaceAll(/"? "|"/g, ".");
        [tokens.lastIndex, isInExpression] = [keyEnd, false];
        continue;
      }
      const isLiteral = string !== undefined || hasBareValues || word === "true";
      if (isLiteral && !isInExpression && matchesAt(ENDS_VALUE, text, tokens.lastIndex))
        addEntry(parent, key, { start: offset + start, end: offset + end });
      isInExpression = true;
    } else if (token.length === 1 && "{[(}]),;\n".includes(token)) {
      if ("{[(".includes(token))
        parent = addEntry(parent, matchesAt(OPENS_CODE, text, match.index) ? CODE : key);
      else if ("}])".includes(token) && parent !== root) parent = parent.parent ?? root;
      [key, isInExpression] = ["", false];
    } else isInExpression = true;
  }
  return root;
}
