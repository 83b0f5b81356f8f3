import { REDACTED } from "../../base/guard/redact.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import type { Citation } from "./citation.ts";
import { locateQuote } from "./locate-quote.ts";

/**
 * The stored citations that may hold a secret which today's redaction finds. Some secrets are known
 * only by the file around them, so redacting a quote by itself is not enough.
 */
export async function redactedSince(
  citations: readonly Citation[],
  snapshot: Snapshot,
): Promise<Citation[]> {
  const texts = await snapshot.read(citations.map(({ path }) => path));
  return citations.filter(({ path, quote, start }) => {
    const text = texts.get(path);
    return typeof text === "string" && text.includes(REDACTED) && !locateQuote(text, quote, start);
  });
}
