// Which names are given secrets, and how sure of that the name alone makes us.

import { wordsOf } from "../../words.ts";
import {
  ABOUT_A_SECRET,
  DESCRIPTIONS,
  NEUTRAL_WORDS,
  NOT_SECRET,
  OTHER_SENSES,
  SECRET_KEYS,
  SERVICES,
} from "./name-words.ts";

/**
 * What a value must look like to count as a secret under a name, from least to most.
 * - `any`: `db_password = "correcthorse"`
 * - `long`: `password_billing: correcthorse`, but not `: strict`. In code, as `password_like`.
 * - `password_like`: `reset_password = "hunter2"`, but not `= "Reset it"`
 * - `random`: `maps_key = "f3Kq9Zx1Lm8Tb2Vw"`, but not `= "layer2"`
 */
const BARS = ["any", "long", "password_like", "random"] as const;
export type Bar = (typeof BARS)[number];

export function highestBar(...bars: (Bar | undefined)[]): Bar {
  return BARS.findLast((bar) => bars.includes(bar)) ?? "any";
}

export interface SecretName {
  words: readonly string[];
  /** The word that makes it a secret's name, such as `password` or `token`. */
  head: string;
  bar: Bar;
  /** Such as `apiKeys`, under which every item is a secret. */
  isPlural: boolean;
}

/** A quick first filter: every name that `secretName` accepts has one of these in it. */
export const HINT =
  /pass|pw|secret|token|key|auth|cred|salt|jwt|psk|hmac|pepper|cookie|community|senha|kennwort|sonar.login|(?:_pat|encrypt)\b/gi;

/** Matched at the end of a word, as `PGPASSWORD` and `authtoken` are written as one. */
const CERTAIN_HEAD = /(?:password|passwd|passphrase|passcode|passwort|secret|token)$/;
const FUSED_KEY =
  /^(?:api|secret|private|auth|app|master|license|account|preshared|encryption|signing)key$/;
const SHORT_HEAD =
  /^(?:db|smtp|mail|ftp|ssh|sql|mysql|pg|redis|ldap|bind|wifi|user|admin|root|(?:key|trust|src|dest)?store|key|require)?(?:pass|pwd)$|^(?:root|bind|db|admin)pw$/;
/** Settings of well-known programs, with the word before them where it takes one. */
const WELL_KNOWN =
  /^(?:erlang|erl|release|node|distribution) cookie$|^d?sonar login$|^(?:snmp|ro|rw) community$|^(?:redis|rediscli|j) auth$| (?:masterauth|setcookie|senha|kennwort)$/;

const VAGUE_HEADS: ReadonlyMap<string, Bar> = new Map([
  ["passwords", "long"],
  ["secrets", "long"],
  ["tokens", "long"],
  ["apikeys", "long"],
  ["credential", "long"],
  ["credentials", "long"],
  ["creds", "long"],
  ["psk", "long"],
  ["pepper", "long"],
  ["pat", "password_like"],
  ["pw", "long"],
  ["accesskey", "password_like"],
  ["salt", "random"],
  ["auth", "random"],
  ["authorization", "password_like"],
  ["jwt", "random"],
  ["hmac", "random"],
  ["cookie", "random"],
  ["encrypt", "random"],
]);
const MAX_NAME = 200;

export function secretName(name: string): SecretName | undefined {
  if (name.length > MAX_NAME || name.search(HINT) === -1) return;
  const words = wordsOf(name);
  // Helm's `existingSecret` names a Secret, and nginx's `proxy_pass` a server.
  if (words[0] === "existing" || name === "proxy_pass") return;

  // The last telling word decides, unless an earlier one says more, as in `password_jwt`.
  let found: SecretName | undefined;
  for (let at = words.length - 1; at >= 0; at--) {
    const head = words[at]!;
    if (NOT_SECRET.has(words[at - 1] ?? "") && /^(?:key|secret)s?$/.test(head)) break;
    const bar = barWithSuffix(head, qualifierAt(words, at), words.slice(at + 1));
    if (bar && (!found || BARS.indexOf(bar) < BARS.indexOf(found.bar)))
      found = { words, head, bar, isPlural: /[^s]s$/.test(head) };
    if (bar && bar !== "random") break;
  }
  if (found?.bar !== "any") return found;

  // In `errors.invalid_token` and `config.update.token`, only the last part is the name.
  const firstWord = wordsOf(name.slice(name.lastIndexOf(".") + 1))[0] ?? "";
  return ABOUT_A_SECRET.has(firstWord) ? { ...found, bar: "password_like" } : found;
}

/** Whether the name is that of a fact about a secret, such as `name`, `mountPath` or `ttl`. */
export function describesSecret(name: string): boolean {
  return isDescription(wordsOf(name).at(-1) ?? "");
}

function isDescription(word: string): boolean {
  return DESCRIPTIONS.has(word) || DESCRIPTIONS.has(word.replace(/s$/, ""));
}

/** The word before. A brand such as `SendGrid` counts as one word. */
function qualifierAt(words: string[], at: number): string | undefined {
  const brand = words.slice(Math.max(0, at - 2), at).join("");
  return SERVICES.has(brand) ? brand : words[at - 1];
}

function barFor(head: string, qualifier = ""): Bar | undefined {
  if (head === "key" || head === "keys") {
    if (SECRET_KEYS.has(qualifier)) return head === "key" ? "any" : "long";
    return SERVICES.has(qualifier) ? "long" : "random";
  }
  // A .NET assembly's PublicKeyToken.
  if (head === "token" && qualifier === "key") return;
  if (/^(?:tokens?|pass)$/.test(head) && OTHER_SENSES.has(qualifier)) return "random";
  if (head === "salt" && /^(?:auth|in|nonce|hash|signing|encryption|password)$/.test(qualifier))
    return "long";
  const isCertain =
    CERTAIN_HEAD.test(head) ||
    FUSED_KEY.test(head) ||
    SHORT_HEAD.test(head) ||
    WELL_KNOWN.test(`${qualifier} ${head}`);
  return isCertain ? "any" : VAGUE_HEADS.get(head);
}

/** `API_KEY_STRIPE` says whose key it is, and `API_KEY_HEADER` is no key at all. */
function barWithSuffix(
  head: string,
  qualifier: string | undefined,
  suffix: string[],
): Bar | undefined {
  const bar = barFor(head, qualifier);
  if (bar === undefined) return;
  const unknown = suffix.filter((word) => !NEUTRAL_WORDS.has(word));
  if (unknown.length === 0) return bar;
  if (unknown.some(isDescription)) return;
  if (bar === "random")
    return head === "key" && SERVICES.has(unknown.join("")) ? "long" : undefined;
  return highestBar(bar, "long");
}
