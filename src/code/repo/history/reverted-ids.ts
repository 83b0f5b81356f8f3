/** Git's own "This reverts commit ID", and what people write by hand, such as "back out ID". */
const REVERTED_ID =
  /\b(?:revert(?:s|ed|ing)?|back(?:s|ed)? out|und(?:o|oes|id))(?: (?:commits?|of|parts?|most|changes?|from|in))*[\s:]+([0-9a-f]{7,64})\b/gi;

/** The commits that a message says it reverts. The ids may be abbreviated. */
export function revertedIds(message: string): string[] {
  return Array.from(message.matchAll(REVERTED_ID), ([, id]) => id!.toLowerCase());
}
