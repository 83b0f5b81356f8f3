// `value` beside a `name` that tells, or beside `sensitive: true`, in any order.

import { type SecretName, secretName } from "../names/secret-names.ts";
import { regex, type Span } from "../scanning.ts";
import type { Syntax } from "../syntax.ts";
import { isSecret } from "../values.ts";
import { type Entry, valueOf } from "./entry.ts";

/** As in `ParameterKey` and `ParameterValue`, or `param-name` and `param-value`. */
const PAIR_PREFIX = /(?:(?:parameter|param|option|property|variable|env|setting|header)[_-]?)?/;
const NAME_FIELD = regex("i")`^(?:${PAIR_PREFIX}(?:name|key)|id|variable|var|env|property)$`;
export const VALUE_FIELD = regex(
  "i",
)`^(?:(?:${PAIR_PREFIX}|(?:default|string|plaintext|current|initial)_?)value|val|default|plain(?:text)?|literal)$`;
/** More fields than this are not one record, but the attributes of many tags read as code. */
const MAX_FIELDS = 16;
const ONE_NAME = /^[\w./:-]{1,120}$|^\w+ (?:key|token|password|secret)$/i;

/** A sibling that declares the value secret, as `field=value` in lower case. */
const DECLARES_SECRET =
  /^(?:(?:is_?)?(?:secret|sensitive|secured|masked)|noecho)=true$|^type=(?:secret|securestring|password)$/;
const DECLARED: SecretName = { words: [], head: "secret", bar: "any", isPlural: false };

export function besideTellingSibling(entry: Entry, text: string, syntax: Syntax): Span[] {
  const values = entry.children.filter(({ name }) => VALUE_FIELD.test(name));
  // An XML element's own text is a value too, but not that of a doc comment's <param name="token">.
  if (entry.value && entry.name !== "param") values.push(entry);
  if (values.length === 0 || !entry.parent || entry.children.length > MAX_FIELDS) return [];

  const name = entry.children.map((child) => toldBy(child, text)).find(Boolean);
  if (!name) return [];
  return values.flatMap((field) =>
    field.value && isSecret(valueOf(field, text), name, name.bar, syntax) ? [field.value] : [],
  );
}

function toldBy(sibling: Entry, text: string): SecretName | undefined {
  const [field, value] = [sibling.name.toLowerCase(), valueOf(sibling, text)];
  if (!ONE_NAME.test(value)) return;
  if (NAME_FIELD.test(field)) return secretName(value);
  return DECLARES_SECRET.test(`${field}=${value.toLowerCase()}`) ? DECLARED : undefined;
}
