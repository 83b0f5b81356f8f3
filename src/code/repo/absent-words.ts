import type { ListedFile } from "./listing/listing.ts";
import { RAW } from "./raw.ts";
import type { Snapshot } from "./snapshot.ts";

/**
 * Those of the words that begin or end no word in these files, as `smtp` begins `smtplib`.
 * They must hold only letters and digits. No text leaves here, so none needs redacting.
 */
export async function absentWords(
  snapshot: Snapshot,
  files: readonly ListedFile[],
  words: readonly string[],
): Promise<string[]> {
  const patterns = new Map(words.map((word) => [word, atWordEdge(word)]));
  if (patterns.size === 0) return [];
  const anyOfThem = new RegExp(words.join("|"), "i");

  for await (const [, content] of snapshot[RAW].load(files)) {
    const text = typeof content === "string" ? "" : content.toString();
    if (!anyOfThem.test(text)) continue;
    for (const [word, pattern] of patterns) if (pattern.test(text)) patterns.delete(word);
    if (patterns.size === 0) break;
  }
  return [...patterns.keys()];
}

function atWordEdge(word: string): RegExp {
  return new RegExp(`(?<![a-z])${word}|${word}(?![a-z])`, "i");
}
