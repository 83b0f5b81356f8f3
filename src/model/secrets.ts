import { unescape } from "node:querystring";
import { redact, REDACTED } from "../base/guard/redact.ts";
import type { Endpoint } from "./endpoint.ts";
import { parseJson } from "./json.ts";

/** Anything shorter is a placeholder for a server that wants no key, and is part of many words. */
const MIN_SECRET_LENGTH = 4;
const JSON_STRING = /(?<!\\)"[^"\\\n]*(?:\\.[^"\\\n]*)*"/g;

/** Redacts, and also removes the endpoint's own credentials, which need not look like any. */
export function withoutSecrets(text: string, endpoint: Endpoint): string {
  return redact(withoutOwnCredentials(text, endpoint));
}

/** A call's arguments stay JSON, if they were: only the strings in them change. */
export function argumentsWithoutSecrets(json: string, endpoint: Endpoint): string {
  const content = parseJson(json);
  if (content === undefined) return replyWithoutSecrets(json, endpoint);
  return withoutOwnCredentials(JSON.stringify(content, redactString), endpoint);
}

export function withoutOwnCredentials(text: string, endpoint: Endpoint): string {
  const spellings = credentialsOf(endpoint)
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .flatMap(spellingsOf)
    .toSorted((a, b) => b.length - a.length);
  return spellings.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
}

/** In JSON, escaped quotes and line breaks disguise a secret, so each string is redacted alone. */
export function replyWithoutSecrets(reply: string, endpoint: Endpoint): string {
  const content = parseJson(reply);
  if (content === undefined)
    return withoutSecrets(reply.replaceAll(JSON_STRING, redactLiteral), endpoint);
  return withoutSecrets(JSON.stringify(content, redactString), endpoint);
}

/** For JSON that is fenced, broken or cut off. */
function redactLiteral(literal: string): string {
  const text = parseJson(literal);
  return typeof text === "string" ? JSON.stringify(redact(text)) : literal;
}

function redactString(_key: string, value: unknown): unknown {
  return typeof value === "string" ? redact(value) : value;
}

function credentialsOf({ apiKey = "", address }: Endpoint): string[] {
  if (!address) return [];
  const [user, password] = [unescape(address.username), unescape(address.password)];
  return [apiKey, password || user, `${user}:${password}`, ...address.searchParams.values()];
}

function spellingsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  return [secret, inJson, encodeURIComponent(secret), Buffer.from(secret).toString("base64")];
}
