// `adminPassword` over `value`, `Jwt` over `Key`, and `apiKeys` over everything below it.

import { wordsOf } from "../../words.ts";
import {
  type Bar,
  describesSecret,
  highestBar,
  type SecretName,
  secretName,
} from "../names/secret-names.ts";
import type { Span } from "../scanning.ts";
import type { Syntax } from "../syntax.ts";
import { isSecret } from "../values.ts";
import { CODE } from "./brackets.ts";
import { VALUE_FIELD } from "./by-sibling.ts";
import { type Entry, isUnder, valueOf } from "./entry.ts";

/** Names that mean `secrets`, as Helm charts and Terraform providers have them. */
const SET_OF_SECRETS =
  /^(?:extra_?)?(?:secret|sensitive|secure)_?(?:env\w*|var\w*|values|(?:json_?)?data|string|settings|config)$|^(?:set|env\w*)_sensitive$|^basic_?auth(?:_?users)?$/i;
const CONTENTS_OF_SECRET = /^(?:data|env|values|extra)$/;
/** `JwtSettings` says no more than `Jwt`. */
const SECTION_SUFFIX = /_?(?:settings|options|config(?:uration)?|bearer)$/i;
const VARIABLE_NAME = /^[A-Z]+(?:_[A-Z\d]+)+$/;
const LABEL = /\s|^[A-Z][a-z]+$/;

/** `parents` has each entry before those below it. */
export function underTellingParents(parents: Entry[], text: string, syntax: Syntax): Span[] {
  const names = new Map<Entry | undefined, SecretName>();
  return parents.flatMap((parent) => {
    const above = names.get(parent.parent);
    const inherits = above?.isPlural && parent.name !== CODE && !describesSecret(parent.name);
    const name = secretNameOf(parent) ?? (inherits ? above : undefined);
    if (name) names.set(parent, name);

    return parent.children.flatMap((child) => {
      const value = valueOf(child, text);
      const own = ownName(child, parent, name, syntax);
      const bar = own?.bar ?? (name && barUnder(name, child, value, syntax));
      const told = own ?? name;
      return child.value && told && bar && isSecret(value, told, bar, syntax) ? [child.value] : [];
    });
  });
}

function secretNameOf({ name, parent }: Entry): SecretName | undefined {
  // A package, as in a lockfile's `node_modules/js-tokens`, holds no secrets.
  if (/[/@]/.test(name)) return;
  const isContents = CONTENTS_OF_SECRET.test(name) && /secret$/i.test(parent?.name ?? "");
  if (isContents || SET_OF_SECRETS.test(name)) return secretName("secrets");
  return secretName(name.replace(/^variable\./, ""));
}

function ownName(
  child: Entry,
  parent: Entry,
  parentName: SecretName | undefined,
  syntax: Syntax,
): SecretName | undefined {
  // Other formats have a name beside its value, where it has been found already. A plist has not.
  if (child.name.toLowerCase() !== "key")
    return syntax === "data" ? secretName(child.name) : undefined;
  // Under `secret` or `secretKeyRef`, a `key` only says which part of a stored secret to take.
  const isReference = describesSecret(parent.name) || (parentName && parentName.bar !== "random");
  return isReference ? undefined : secretName(`${parent.name.replace(SECTION_SUFFIX, "")}.key`);
}

/** Undefined where the child can't be the secret that its parent names. */
function barUnder(
  parent: SecretName,
  child: Entry,
  value: string,
  syntax: Syntax,
): Bar | undefined {
  // `tokens` may be counts, or a theme's colours.
  const isList =
    parent.isPlural && parent.bar === "long" && parent.head !== "tokens" && syntax !== "code";
  const bar = isList ? "any" : parent.bar;
  if (VALUE_FIELD.test(child.name)) return bar;

  const mayBeLabel = (!isList || syntax === "prose") && LABEL.test(value);
  if (mayBeLabel || VARIABLE_NAME.test(value) || child.name.startsWith("existing")) return;
  // A Compose service lists the names of the secrets that it mounts.
  if (parent.head === "secrets" && child.name === "" && isUnder("services", child)) return;

  if (describesSecret(child.name)) return isList ? "random" : undefined;
  if (parent.isPlural) return child.name === "key" ? highestBar(parent.bar, "long") : bar;
  return highestBar(bar, wordsOf(child.name).at(-1) === "key" ? "password_like" : "long");
}
