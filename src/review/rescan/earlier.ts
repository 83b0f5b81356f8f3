import { WITHHELD } from "../../base/guard/stored/visibility.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { entriesOf, type Entry } from "../entries.ts";
import { guardReview } from "../for-model.ts";
import type { StoredReview } from "../parse.ts";
import type { Gaps } from "../round/settle.ts";
import { isMeasuredArea } from "../round/unplanned.ts";
import type { Correction, Envelope, Provenance } from "../schema.ts";

/** The review that a new one follows. */
export interface Earlier {
  envelope: Envelope;
  summary: string;
  entries: Entry[];
  gaps: Gaps;
  corrections: Correction[];
  alsoShown: string[];
  searches: Provenance["web_searches"];
}

export function earlierIn(stored: StoredReview, snapshot: Snapshot): Earlier | undefined {
  if (stored.state !== "current") return undefined;
  const { envelope } = stored;
  const { review } = envelope;
  if (!review.is_software_project) return undefined;
  const shown = guardReview(envelope, snapshot).review;
  return {
    envelope,
    summary: shown.summary,
    // An entry may be carried into the next review, so one with a withheld part is left out whole.
    entries: entriesOf(shown).filter(
      (entry) => !isMeasuredArea(entry) && !JSON.stringify(entry.fact).includes(WITHHELD),
    ),
    gaps: review.prior_round_reconciliation ?? [],
    corrections: review.provenance?.corrections ?? [],
    alsoShown: review.provenance?.also_shown ?? [],
    searches: review.provenance?.web_searches,
  };
}
