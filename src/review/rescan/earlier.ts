import type { Snapshot } from "../../code/repo/snapshot.ts";
import { entriesOf, type Entry, pathsOf } from "../entries.ts";
import type { StoredReview } from "../parse.ts";
import type { Gaps } from "../round/settle.ts";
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
  return {
    envelope,
    summary: review.summary,
    // Whoever made it may have been let into files that this user hides from models.
    entries: entriesOf(review).filter(({ fact }) => !pathsOf(fact).some(snapshot.hides)),
    gaps: review.prior_round_reconciliation ?? [],
    corrections: review.provenance?.corrections ?? [],
    alsoShown: review.provenance?.also_shown ?? [],
    searches: review.provenance?.web_searches,
  };
}
