import { z } from "zod";
import { isRecord } from "../base/guard/redacted-json.ts";
import { type Guarded, guardRecord } from "../base/guard/stored/record.ts";
import { textGuard } from "../base/guard/stored/text.ts";
import { type Visibility, WITHHELD } from "../base/guard/stored/visibility.ts";
import { Scan } from "../scan/schema.ts";
import { blocksOf, entriesOf, pathsOf } from "./entries.ts";
import { Envelope } from "./schema.ts";

const Content = z.object({ content: z.unknown().optional() });

/** A stored review as a model or an agent may be shown it. */
export function guardReview(stored: Envelope, visibility: Visibility): Guarded<Envelope> {
  const guarded = guardRecord(
    { ...stored, scan: shownPart(stored.scan) },
    parseGuarded,
    visibility,
  );
  const { review } = guarded;
  if (!review.is_software_project || !hasReadHidden(stored, visibility)) return guarded;
  // These were drawn from all that was read, and name no file to check them by.
  const provenance = review.provenance && { ...review.provenance, dropped: [], web_searches: [] };
  return { ...guarded, review: { ...review, summary: WITHHELD, provenance } };
}

export function guardScan(scan: Scan, visibility: Visibility): Guarded<Scan> {
  return guardRecord(shownPart(scan), (json) => Scan.parse(json), visibility);
}

/** For a review that is damaged, or in an older schema. */
export function guardContent(content: unknown, visibility: Visibility): unknown {
  return guardRecord({ content }, (json) => Content.parse(json), visibility).content;
}

/** No prompt and no view has these two blocks, which are most of a scan. */
function shownPart(scan: Scan): Scan {
  return { ...scan, digests: undefined, signatures: undefined };
}

/** A block that every review has is empty once its one entry has been left out. */
function parseGuarded(json: unknown): Envelope {
  if (!isRecord(json) || !isRecord(json.review) || !json.review.is_software_project)
    return Envelope.parse(json);
  return Envelope.parse({ ...json, review: { ...blocksOf([]), ...json.review } });
}

function hasReadHidden({ scan, review }: Envelope, visibility: Visibility): boolean {
  const { accessTo } = textGuard(visibility);
  return [
    ...(scan.coverage?.shown ?? []).map(({ path }) => path),
    ...entriesOf(review).flatMap(({ fact }) => pathsOf(fact)),
  ].some((path) => accessTo(path) === "never_read");
}
