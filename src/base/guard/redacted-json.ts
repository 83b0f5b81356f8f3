import { redact, REDACTED } from "./redact.ts";

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * JSON with each string redacted alone, as escaped quotes and line breaks disguise a secret.
 * Without `byName`, keys are data: the version of a package called `jsonwebtoken` is no token.
 */
export function redactedJson(value: unknown, { byName = true } = {}): unknown {
  if (typeof value === "string") return redact(value);
  if (Array.isArray(value)) return value.map((item) => redactedJson(item, { byName }));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [
      redact(key),
      byName && isSecretByName(key, inner) ? REDACTED : redactedJson(inner, { byName }),
    ]),
  );
}

/** A password looks like any word, and only its key gives it away. */
function isSecretByName(key: string, value: unknown): boolean {
  if (typeof value !== "string" || redact(value) !== value) return false;
  return redact(JSON.stringify({ [key]: value }), "review.json").endsWith(`"${REDACTED}"}`);
}
