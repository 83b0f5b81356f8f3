// Which names are given secrets, and how sure of that the name alone makes us.

import { wordSet, wordsOf } from "./words.ts";

/**
 * What a value must look like to count as a secret under a name.
 * - `any`: `db_password = "correcthorse"`
 * - `password_like`: `reset_password = "hunter2"`, but not `= "Reset it"`
 * - `random`: `maps_key = "f3Kq9Zx1Lm8Tb2Vw"`, but not `= "layer2"`
 */
export type Bar = "any" | "password_like" | "random";

export interface SecretName {
  words: readonly string[];
  /** The word that makes it a secret's name, such as `password` or `token`. */
  head: string;
  bar: Bar;
}

/** A quick first sieve: every name that `secretName` accepts has one of these in it. */
export const HINT = /pass|pw|secret|token|key|auth|cred|salt/gi;

/** Matched at the end of a word, as `PGPASSWORD` and `authtoken` are written as one. */
const CERTAIN_HEAD = /(?:password|passwd|passphrase|passcode|secret|token)$/;
const FUSED_KEY = /^(?:api|secret|private|auth|app|master|license|account)key$/;
const SHORT_HEAD = /^(?:db|smtp|user|admin|root|store|key|require)?(?:pass|pwd)$/;
const VAGUE_HEADS: ReadonlyMap<string, Bar> = new Map([
  ["pw", "password_like"],
  ["accesskey", "password_like"],
  ["credential", "password_like"],
  ["credentials", "password_like"],
  ["passwords", "password_like"],
  ["secrets", "random"],
  ["tokens", "random"],
  ["keys", "random"],
  ["salt", "random"],
  ["auth", "random"],
  ["authorization", "random"],
]);

/** Most keys open a map. These open a door. */
const KEYS_TO_DOORS = wordSet(
  "api secret private access auth app master license account client consumer subscription",
  "signing encryption crypto cipher hmac aes jwt shared admin webhook",
);
const NEVER_SECRET = wordSet(
  "public pub publishable site", // made to be shown
  "cache storage sort primary foreign partition object translation idempotency", // keys of maps
);

/** May follow the head and leave the meaning as it is, unlike `_url`, `_field` or `_length`. */
const NEUTRAL_SUFFIXES = wordSet(
  "value string str text plain raw bytes b base hex hash confirmation confirm",
  "dev development test staging prod production live local default old new",
);

/** The name of an action, a message or a switch: `resetPassword`, `invalid_token`. */
const ABOUT_A_SECRET = wordSet(
  "reset forgot forgotten change changed update edit show hide toggle copy enter create generate",
  "delete remove revoke get is has use no need needs require requires allow include check",
  "invalid wrong incorrect missing empty expired bad weak error err msg label hint title",
);

/** The tokens of lexers, language models and design systems, and the passes of compilers. */
const OTHER_SENSES = wordSet(
  "next prev previous current cur last first second start end open close left right begin",
  "lex lexer parser keyword operator expected comment block variable string name text type",
  "eos bos pad unk sep cls mask stop special design color theme cancellation injection",
  "render shadow single multi low high band",
);

export function secretName(name: string): SecretName | undefined {
  const words = wordsOf(name);
  const headAt = words.findLastIndex((word) => !NEUTRAL_SUFFIXES.has(word));
  const head = words[headAt] ?? "";
  const qualifier = words[headAt - 1];
  const bar = barFor(head, qualifier);
  if (bar === undefined) return;

  // In `errors.invalid_token` and `config.update.token`, only the last part is the name.
  const firstWord = wordsOf(name.slice(name.lastIndexOf(".") + 1))[0] ?? "";
  const isAboutOne = bar === "any" && ABOUT_A_SECRET.has(firstWord);
  return { words, head, bar: isAboutOne ? "password_like" : bar };
}

function barFor(head: string, qualifier: string | undefined): Bar | undefined {
  if (head === "key" || head === "keys") {
    if (qualifier === undefined || NEVER_SECRET.has(qualifier)) return;
    if (!KEYS_TO_DOORS.has(qualifier)) return "random";
    return head === "key" ? "any" : "password_like";
  }
  // A .NET assembly's PublicKeyToken.
  if (head === "token" && qualifier === "key") return;
  if ((head === "token" || head === "pass") && OTHER_SENSES.has(qualifier ?? "")) return "random";
  if (CERTAIN_HEAD.test(head) || FUSED_KEY.test(head) || SHORT_HEAD.test(head)) return "any";
  return VAGUE_HEADS.get(head);
}
