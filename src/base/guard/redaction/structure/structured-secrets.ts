// Values that their own name does not give away, but a parent, a sibling or their document does.

import { wordSet, wordsOf } from "../../words.ts";
import {
  type Bar,
  describesSecret,
  highestBar,
  type SecretName,
  secretName,
} from "../names/secret-names.ts";
import type { Span } from "../scanning.ts";
import type { Syntax } from "../syntax.ts";
import { isSecret, isStandIn } from "../values.ts";
import { CODE } from "./brackets.ts";
import { entriesOf, type Entry } from "./entry.ts";
import { readStructure } from "./read-structure.ts";

interface Source {
  text: string;
  syntax: Syntax;
}

/** The two fields of a pair such as `{ name: DB_PASSWORD, value: … }`, in lower case. */
const NAME_FIELD =
  /^(?:parameter|param|option|property|variable|env|setting|header)?[_-]?(?:name|key)$|^(?:id|variable|var|env|property)$/;
const VALUE_FIELD =
  /^(?:(?:parameter|param|option|property|variable|env|setting|header|default|string|plaintext|current|initial)[_-]?)?value$|^(?:val|default|plain(?:text)?|literal)$/;
/** More fields than this are not one record, but the attributes of many tags read as code. */
const MAX_FIELDS = 16;
const ONE_NAME = /^[\w./:-]{1,120}$|^\w+ (?:key|token|password|secret)$/i;

/** A sibling that declares the value secret, as `field=value` in lower case. */
const DECLARES_SECRET =
  /^(?:(?:is_?)?(?:secret|sensitive|secured|masked)|noecho)=true$|^type=(?:secret|securestring|password)$/;
const DECLARED: SecretName = { words: [], head: "secret", bar: "any", isPlural: false };

const SET_OF_SECRETS =
  /^(?:extra_?)?(?:(?:secret|sensitive|secure)_?(?:env\w*|var\w*|values|data|string|settings|config|json_data|jsondata)|(?:set|env\w*)_sensitive)$/i;
/** `JwtSettings` says no more than `Jwt`. */
const SECTION_SUFFIX = /_?(?:settings|options|config(?:uration)?|bearer)$/i;

const SECRET_DATA = wordSet("data stringData binaryData string_data binary_data Data StringData");

export function findStructuredSecrets(text: string, syntax: Syntax): Span[] {
  const source = { text, syntax };
  return readStructure(text, syntax).flatMap((tree) => {
    const entries = entriesOf(tree).filter(({ children }) => children.length > 0);
    return [
      ...inSecretDocuments(entries, source),
      ...entries.flatMap((entry) => besideTellingSibling(entry, source)),
      ...underTellingParents(entries, source),
    ];
  });
}

/** All the data of a Kubernetes Secret, and the literals that Kustomize makes one from. */
function inSecretDocuments(parents: Entry[], { text }: Source): Span[] {
  const holders = new Set<Entry | undefined>();
  const secrets: Span[] = [];
  for (const entry of parents) {
    if (isKubernetesSecret(entry, text)) for (const data of dataOf(entry)) holders.add(data);
    const isLiterals = entry.name === "literals" && isUnder("secretGenerator", entry);
    if (!isLiterals && entry.name !== "stringData" && !holders.has(entry)) continue;

    for (const child of entry.children) {
      if (child.name !== CODE) holders.add(child);
      if (!child.value) continue;
      const nameLength = isLiterals ? valueOf(child, text).indexOf("=") + 1 : 0;
      const value = { start: child.value.start + nameLength, end: child.value.end };
      if (!isTemplate(text.slice(value.start, value.end))) secrets.push(value);
    }
  }
  return secrets;
}

function isKubernetesSecret({ name, children }: Entry, text: string): boolean {
  return (
    name.startsWith("resource.kubernetes_secret") ||
    children.some(
      (child) => /^kind$/i.test(child.name) && /^Secret(?:List)?$/.test(valueOf(child, text)),
    )
  );
}

/** The items of a SecretList have no kind of their own. */
function dataOf(secret: Entry): Entry[] {
  const items = secret.children.find(({ name }) => name === "items")?.children ?? [];
  return [secret, ...items].flatMap(({ children }) =>
    children.filter(({ name }) => SECRET_DATA.has(name)),
  );
}

function isTemplate(value: string): boolean {
  return /[{$<%]/.test(value) && !value.includes("\n") && isStandIn(value);
}

/** `value` beside a `name` that tells, or beside `sensitive: true`, in any order. */
function besideTellingSibling(entry: Entry, source: Source): Span[] {
  const values = entry.children.filter(({ name }) => VALUE_FIELD.test(name.toLowerCase()));
  // An XML element's own text is a value too, but not that of a doc comment's <param name="token">.
  if (entry.value && entry.name !== "param") values.push(entry);
  if (values.length === 0 || !entry.parent || entry.children.length > MAX_FIELDS) return [];

  const name = entry.children.map((child) => toldBy(child, source.text)).find(Boolean);
  return name ? values.flatMap((value) => judged(value, name, name.bar, source)) : [];
}

function toldBy(sibling: Entry, text: string): SecretName | undefined {
  const [field, value] = [sibling.name.toLowerCase(), valueOf(sibling, text)];
  if (!ONE_NAME.test(value)) return;
  if (NAME_FIELD.test(field)) return secretName(value);
  return DECLARES_SECRET.test(`${field}=${value.toLowerCase()}`) ? DECLARED : undefined;
}

/** `adminPassword` over `value`, `Jwt` over `Key`, and `apiKeys` over everything below it. */
function underTellingParents(parents: Entry[], source: Source): Span[] {
  const holders = new Map<Entry | undefined, SecretName>();
  return parents.flatMap((parent) => {
    const above = holders.get(parent.parent);
    const inherits = above?.isPlural && parent.name !== CODE && !describesSecret(parent.name);
    const holder = holderOf(parent) ?? (inherits ? above : undefined);
    if (holder) holders.set(parent, holder);

    return parent.children.flatMap((child) => {
      if (!child.value) return [];
      // A property list's keys are seen only here, so there a value's own name counts as well.
      const isKey = child.name.toLowerCase() === "key";
      const own = isKey ? keyOf(parent) : source.syntax === "data" && secretName(child.name);
      const picksKey = isKey && holder && holder.bar !== "random";
      if (own && !picksKey) return judged(child, own, own.bar, source);
      const bar = holder && barUnder(holder, child, source);
      return bar ? judged(child, holder, bar, source) : [];
    });
  });
}

function holderOf({ name, parent }: Entry): SecretName | undefined {
  // A package, as in a lockfile's `node_modules/js-tokens`, holds no secrets.
  if (/[/@]/.test(name)) return;
  const isSecretsData =
    /secret$/i.test(parent?.name ?? "") && /^(?:data|env|values|extra)$/.test(name);
  return secretName(isSecretsData || SET_OF_SECRETS.test(name) ? "secrets" : name);
}

/** A `key` is named by its parent, unless it only says which key of a stored secret to take. */
function keyOf(parent: Entry): SecretName | undefined {
  return describesSecret(parent.name)
    ? undefined
    : secretName(`${parent.name.replace(SECTION_SUFFIX, "")}.key`);
}

function barUnder(holder: SecretName, child: Entry, { text, syntax }: Source): Bar | undefined {
  // `tokens` are as often counted, or a theme's.
  const isListOfSecrets = holder.isPlural && holder.bar === "long" && holder.head !== "tokens";
  const ownBar = isListOfSecrets && syntax !== "code" ? "any" : holder.bar;
  if (VALUE_FIELD.test(child.name.toLowerCase())) return ownBar;
  // Sentences and capitalised words are labels, and names in capitals are variables.
  if (/\s|^[A-Z][a-z]+$|^[A-Z]+(?:_[A-Z\d]+)+$/.test(valueOf(child, text))) return;
  if (wordsOf(child.name).at(-1) === "key" && !holder.isPlural)
    return highestBar(holder.bar, "password_like");
  if (child.name.startsWith("existing")) return;
  if (child.name !== "string" && describesSecret(child.name)) return;
  // A Compose service lists the names of the secrets that it mounts.
  if (holder.head === "secrets" && child.name === "" && isUnder("services", child)) return;
  return holder.isPlural && child.name !== "key" ? ownBar : highestBar(holder.bar, "long");
}

function judged(entry: Entry, name: SecretName, bar: Bar, { text, syntax }: Source): Span[] {
  return entry.value && isSecret(valueOf(entry, text), name, bar, syntax) ? [entry.value] : [];
}

function isUnder(name: string, entry: Entry, levels = 4): boolean {
  const { parent } = entry;
  return (
    levels > 0 &&
    parent !== undefined &&
    (parent.name === name || isUnder(name, parent, levels - 1))
  );
}

function valueOf({ value }: Entry, text: string): string {
  return value ? text.slice(value.start, value.end) : "";
}
