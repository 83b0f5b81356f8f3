// Whether a literal is a secret, or one of the many other things that code puts in its place.

import { wordSet, wordsOf } from "../words.ts";
import type { Bar, SecretName } from "./names/secret-names.ts";
import { anyOf, REDACTED } from "./scanning.ts";
import type { Syntax } from "./syntax.ts";

/** Nothing harmless is longer, and the limit bounds the cost of every test below. */
const MAX_HARMLESS = 300;

const INTERPOLATION = anyOf(
  [
    /\$?\{\{.*?(?:\}\}|$)|\{%.*?%\}|<[%?].*?[%?]>/, // template languages
    /[$#%]\{[^}]*(?:\}|$)|\{[\w.:!()[\]'"]*\}/, // ${name}, #{name}, {name}
    /\$\([\w ./"$|-]+(?:\)|$)|\\\([\w.]+\)/, // $(command), and Swift's \(name)
    /(?<![\w$])\$(?:[A-Z_][A-Z\d_]*|[a-z_][A-Za-z_]*|\d)\b/, // $NAME
    /%[\w.():]+%|%(?:\(\w+\))?[sdvqr]\b/, // %NAME%, and printf
    /^["'`] ?[+.] ?[\w$].*/, // "password='" + name + "'"
  ],
  "g",
);

const PLACEHOLDER = anyOf(
  [
    /^[\s!-/:-@[-`{-~]{0,4}$|^[*•●._#?-]+$/, // an operator, or a mask
    /^<.*>$|^\[[a-z _-]+\]$|^(?:__|\*\*)\w+(?:__|\*\*)$|^@\w+@$/, // <your key>, __TOKEN__
    /^(?:[a-z]{1,8}[_-]){0,2}(?:x{3,}[x_-]*|\*{3,}|\.{3}|…)$/, // xxxx, sk-...
    /^(?:your|insert|enter|paste|replace)[ _-][a-z _-]+$|^[a-z _-]+[ _-]here$/,
  ],
  "i",
);

const OTHER_VALUES: Record<string, RegExp> = {
  "a route or a path": /^(?:\.{0,2}|~)\/(?:[a-z\d_./:{}<>?=*-]*|[a-z]{3,}\/[\w./-]+)$|^[A-Z]:\\/,
  "a route's target": /^[a-z_/]+#[a-z_]+$|^[\w\\]+Controller@\w+$/,
  "a prefix, a selector or a count": /^[a-z]{1,6}[_-]$|^\.[a-z]+(?:-[a-z]+)+$|^\d$/,
  "a module's path": /^[a-z]+\.(?:com|org|io)\/[\w./-]+$/,
  "a colour or a size": /^#[a-f\d]{3,8}$|^[\d.]{1,6}(?:px|r?em|ms|[smhd%])$/i,
  "a file": /^[\w./-]+\.(?:pem|key|crt|json|txt|html?|ya?ml|svg|png|php|[jt]sx?|py)$/,
  "an address, whose own password is found apart": /^(?:https?|file|op|vault):\/\/|^arn:aws/,
  "a reference": /^(?:env|ENV|var|self|this|config|settings|secrets|process)[.:(][\w.)]+$/,
  "a variable's name": /^[A-Z]+\d?(?:_[A-Z]+)*_(?:[A-Z]*(?:PASSWORD|SECRET|TOKEN)|PASS|KEY)$/,
  "validation rules": /^(?:required|nullable|sometimes|string|confirmed|m(?:in|ax):\d+)(?:\||$)/,
  "a dependency's version": /^[\^~>=]{0,2}\d{1,3}(?:\.[\dx]{1,3}){1,2}$/,
  "a pattern": /^\/?\^.*\$\/?$|^\(\?[:=P<]|^\(?\[\^/,
  "a column type": /^(?:var)?char\(\d+\)/i,
  "a header's scheme": /^(?:Bearer|Basic|Token) ?$/i,
  "the name of a standard": /^(?:base|sha-?|argon|oauth|utf-?|aes-?|[hre]s|pbkdf|int)\d+(?:id)?$/i,
};

const NUMBERED_TERMS =
  /(?:base|sha|md|argon|auth|utf|aes|[hre]s|pbkdf|u?int|pkcs|ed|x|ec|http|ipv|win|v)[_-]?\d+|2fa|i18n|k8s|e2e|s3(?![a-z])/gi;

const KEYWORDS = wordSet(
  "true false yes no on off null nil none undefined empty unset auto default inherit unknown",
  "required optional enabled disabled hidden masked hashed encrypted read write include omit",
  "string str text bytes int integer number bool boolean any object array list dict secretstr",
  "password passwd token redacted todo",
);

const LEXER_TOKENS = wordSet(
  "identifier ident name keyword operator comment punctuation variable constant symbol",
  "whitespace newline eof word tag comma if else end for in is not and or function class return",
);

/** With the words of the name itself, these make up field names: `"current-password"`. */
const FIELD_WORDS = wordSet(
  "password pass token key api access refresh auth client csrf xsrf bearer session id x http",
  "current new old confirm confirmation repeat reset change forgot user account login",
  "field input label header param pref type name value hash raw plain the a your",
);

const MESSAGE_WORDS = wordSet(
  "required invalid incorrect wrong missing expired must cannot should please enter characters",
  "failed error optional",
);
const PASSWORD_ELSEWHERE =
  /^(?:passwort|mot de passe|contraseña|senha|wachtwoord|hasło|пароль)$|密[码碼]|パスワード|비밀번호/i;

export function isSecret(value: string, name: SecretName, bar: Bar, syntax: Syntax): boolean {
  if (value.length > MAX_HARMLESS) return bar === "any" || !/\s/.test(value);
  return clears(value, bar, syntax) && !isHarmless(value, name);
}

/** For a value whose place says that it is a secret, such as the word after `mysql -p`. */
export function isArgumentSecret(value: string): boolean {
  const isPlaceholder = /^(?:(?:access|api|your)[_-]?)?(?:token|key|password|secret)$/i.test(value);
  return value.length >= 3 && !isPlaceholder && !isStandIn(value) && !isOtherValue(value);
}

function clears(value: string, bar: Bar, syntax: Syntax): boolean {
  if (bar === "any") return true;
  if (bar === "random") return looksRandom(value) || (syntax !== "code" && looksGenerated(value));
  const isLongWord = bar === "long" && syntax !== "code" && /^[!-~]{10,}$/.test(value);
  return isLongWord || looksLikePassword(value);
}

function isOtherValue(value: string): boolean {
  return Object.values(OTHER_VALUES).some((shape) => shape.test(value));
}

function isHarmless(value: string, name: SecretName): boolean {
  return (
    isStandIn(value) ||
    KEYWORDS.has(value.toLowerCase()) ||
    isOtherValue(value) ||
    isLexerToken(value, name) ||
    isFieldName(value, name) ||
    isLabel(value, name)
  );
}

/** A placeholder, or a template whose secret part is filled in later. */
export function isStandIn(value: string): boolean {
  if (value.length > MAX_HARMLESS) return false;
  if (PLACEHOLDER.test(value)) return true;
  // Generated passwords hold `%s` or `$A` by chance, so what is left has to be harmless too.
  const fixedPart = value.replace(INTERPOLATION, "").replaceAll(REDACTED, "");
  return fixedPart !== value && !looksLikePassword(fixedPart);
}

/** One word that mixes letters and digits, as neither labels nor most names do. */
export function looksLikePassword(value: string): boolean {
  const isOneWord = value.length >= 6 && /^[!-~]+$/.test(value) && !value.includes("\\u");
  return isOneWord && /[A-Za-z]/.test(value) && /\d/.test(value);
}

/** With a digit of its own, and both cases or a sign, as password rules demand and names lack. */
export function looksChosen(value: string): boolean {
  if (!looksLikePassword(value) || /[/:=(){}[\]<>]|\.\w|%[\dA-F]{2}|^[#$@%-]/.test(value))
    return false;
  const hasBothCases = /[a-z]/.test(value) && /.[A-Z]|^[A-Z][a-z]+\d{2,}$/.test(value);
  return /\d/.test(value.replace(NUMBERED_TERMS, "")) && (hasBothCases || /[!@#$%^&*]/.test(value));
}

function looksRandom(value: string): boolean {
  if (value.length < 16 || !/^[\w+/=.~:-]+$/.test(value)) return false;
  return (value.match(/\d[A-Za-z]|[a-z][A-Z]{2}/g)?.length ?? 0) >= 3;
}

/** Both cases and a digit in one word. In source that is a name, and in settings it seldom is. */
function looksGenerated(value: string): boolean {
  return /^[^\s./]{10,}$/.test(value) && [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(value));
}

function isLexerToken(value: string, name: SecretName): boolean {
  if (name.words.at(-1) !== "token") return false;
  const isKindInCapitals = name.words.length === 1 && /^[A-Z_]{1,16}$/.test(value);
  const words = value.toLowerCase().split(/[ .]/);
  return value.length === 1 || isKindInCapitals || words.every((word) => LEXER_TOKENS.has(word));
}

function isFieldName(value: string, name: SecretName): boolean {
  if (!/^[A-Za-z_ .:#=/\\[\]-]+$/.test(value)) return false;
  const words = wordsOf(value);
  if (words.join("") === name.words.join("")) return true;
  // The key of a map, named after itself: `authKey = "auth"`.
  if (name.head === "key" && `${words.join("")}key` === name.words.join("")) return true;
  // An event or a message key that repeats a word of its name: `REFRESH_TOKEN = "auth.refresh"`.
  const isDotted = /^[a-z_]+(?:[.:/][a-z_]+)+$/.test(value);
  if (isDotted && words.some((word) => name.words.includes(word))) return true;
  if (!words.includes(name.head) && !words.includes("password")) return false;

  // A message key, a selector or a controller's action: `auth.password`, `#password`.
  const isQualified = /[.#/\\[:][A-Za-z]/.test(value);
  return isQualified || words.every((word) => FIELD_WORDS.has(word) || name.words.includes(word));
}

/** A passphrase has spaces too, but it is neither an instruction nor a description of itself. */
function isLabel(value: string, name: SecretName): boolean {
  if (PASSWORD_ELSEWHERE.test(value)) return true;
  if (!value.includes(" ")) return false;
  const words = wordsOf(value);
  const hasHead = words.includes(name.head) || words.includes("password");
  const describesName = /^[A-Z]/.test(value) && hasHead && !words.includes("my");
  return describesName || words.some((word) => MESSAGE_WORDS.has(word));
}
