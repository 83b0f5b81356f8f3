import { z } from "zod";
import { type Guarded, guardRecord } from "../base/guard/stored/record.ts";
import { textGuard } from "../base/guard/stored/text.ts";
import { type Visibility, WITHHELD } from "../base/guard/stored/visibility.ts";
import { counted } from "../base/text/phrases.ts";
import type { Citation } from "../code/citations/citation.ts";
import { showsAsComment } from "../code/citations/dead-code.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { Check, supportedVerdict } from "./record.ts";
import { isCitedByRejected } from "./rejections.ts";
import { citationsIn, citationStatuses, type Citing, holds } from "./staleness.ts";

/** How many of a stored check's claims a model is not shown, by reason. */
export const Omitted = z.object({ rejected: z.number(), gone: z.number(), hidden: z.number() });
export type Omitted = z.infer<typeof Omitted>;

export type CheckForModel = Guarded<Check> & {
  omitted: Omitted;
  /** For code that is shown beside the check. A function, so that the quotes stay out of reach. */
  isRejectedLine: (path: string, line: string) => boolean;
};

/**
 * What a model may be shown of a stored check: no claim that was rejected, that rests on a hidden
 * file, or whose quotes are no longer in `code`. Without `code`, the quotes are not looked up.
 */
export async function checkForModel(
  stored: Check,
  visibility: Visibility,
  code: Snapshot | undefined,
): Promise<CheckForModel> {
  const guarded = guardRecord(stored, (json) => Check.parse(json), visibility);
  const visible = guarded.exists.filter(({ claim }) => claim !== WITHHELD);
  const { leads, feature } = guarded;
  const current = await currentOf({ exists: visible, leads, feature }, code);
  const exists = visible
    .map((claim) => ({ ...claim, citations: claim.citations.flatMap(current) }))
    .filter(({ citations }) => citations.some(({ path, quote }) => !showsAsComment(path, quote)));

  const omitted = {
    rejected: stored.rejected.length,
    gone: visible.length - exists.length,
    hidden: stored.exists.length - visible.length,
  };
  const { accessTo } = textGuard(visibility);
  const readHidden = stored.files_read.some((path) => accessTo(path) !== "read");
  const hasLostGround = readHidden || omitted.gone + omitted.hidden > 0;
  return {
    ...guarded,
    exists,
    rejected: [],
    leads: leads.flatMap(current).filter(({ about }) => !(readHidden && about)),
    feature: feature && { ...feature, places: feature.places.flatMap(current) },
    // The message of a commit that changed only hidden files is about them.
    history: guarded.history?.filter(({ files }) => files.length > 0),
    verdict: supportedVerdict(guarded.verdict, exists),
    // The reader's conclusions were drawn from all that it read, and cite nothing to check them by.
    ...(hasLostGround && { verdict: "unknown", touches: [] }),
    ...((hasLostGround || omitted.rejected > 0) && { smallest_change: "" }),
    ...(readHidden && { missing: [], unknown: [], unverified: [], explored: undefined }),
    omitted,
    isRejectedLine: (path, line) => isCitedByRejected(stored, path, line),
  };
}

/** Such as "1 claim that was rejected". Empty if the model is shown them all. */
export function describeOmitted({ rejected, gone, hidden }: Omitted): string {
  const reasons = [
    [rejected, rejected === 1 ? "that was rejected" : "that were rejected"],
    [gone, "whose cited code is gone"],
    [hidden, "about files that are now hidden"],
  ] as const;
  return reasons
    .filter(([count]) => count > 0)
    .map(([count, why]) => `${counted(count, "claim")} ${why}`)
    .join(", and ");
}

/** Gives the function that puts a citation at today's lines, or drops it. */
async function currentOf(
  check: Citing,
  code: Snapshot | undefined,
): Promise<<Cited extends Citation>(citation: Cited) => Cited[]> {
  const cited = citationsIn(check);
  const statuses = code ? await citationStatuses(check, code) : [];
  const statusOf = new Map(cited.map((citation, at) => [citation, statuses[at]]));
  return (citation) => {
    const status = statusOf.get(citation);
    return !status || holds(status) ? [{ ...citation, ...status?.now }] : [];
  };
}
