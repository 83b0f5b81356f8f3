import { isDeepStrictEqual } from "node:util";
import { addressOf, entriesOf, type Entry, judgementIn } from "../entries.ts";
import type { StoredReview } from "../parse.ts";
import type { Envelope } from "../schema.ts";

/** Addresses of entries, such as "commands: test". */
export interface Difference {
  added: string[];
  changed: string[];
  removed: string[];
}

/** How a review differs from the one that it replaces. Null if that one described no code. */
export function differenceFrom(stored: StoredReview, { review }: Envelope): Difference | null {
  if (stored.state !== "current" || !stored.envelope.review.is_software_project) return null;
  return differenceBetween(entriesOf(stored.envelope.review), entriesOf(review));
}

export function differenceBetween(before: Entry[], after: Entry[]): Difference {
  const [old, now] = [byAddress(before), byAddress(after)];
  return {
    added: [...now.keys()].filter((address) => !old.has(address)),
    changed: [...now.keys()].filter(
      (address) => old.has(address) && !isDeepStrictEqual(old.get(address), now.get(address)),
    ),
    removed: [...old.keys()].filter((address) => !now.has(address)),
  };
}

function byAddress(entries: Entry[]): Map<string, unknown> {
  return new Map(entries.map((entry) => [addressOf(entry), judgementIn(entry.fact)]));
}
