import { counted } from "../base/text/phrases.ts";
import { shortHash } from "../base/text/short-hash.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import type { Scan } from "../scan/schema.ts";
import { blocksOf, type Entry } from "./entries.ts";
import { type Gaps, settleRound } from "./round/settle.ts";
import { Envelope, type Provenance, SCHEMA_VERSION } from "./schema.ts";

type Revision = Pick<Snapshot, "commit" | "dirty">;

export interface Judgement {
  summary: string;
  entries: Entry[];
  gaps: Gaps;
  provenance: Provenance;
}

export function envelopeOf(revision: Revision, scan: Scan, judgement: Judgement): Envelope {
  const { summary, gaps, provenance } = judgement;
  const { entries, reconciliation } = settleRound(judgement.entries, gaps, scan);
  const blocks = blocksOf([
    ...entries.filter(({ block }) => block !== "load_bearing"),
    ...loadBearing(entries, scan),
  ]);
  return sealed(revision, scan, {
    is_software_project: true,
    summary,
    ...blocks,
    ...(reconciliation && { prior_round_reconciliation: reconciliation }),
    provenance,
  });
}

/** A folder with no code needs no model. */
export function envelopeWithoutCode(revision: Revision, scan: Scan): Envelope {
  const { files = 0, languages = [] } = scan.inventory ?? {};
  const kinds = languages.slice(0, 3).map(({ name }) => name);
  const contents = counted(files, "file") + (kinds.length > 0 ? ` (${kinds.join(", ")})` : "");
  const summary = `Not a software project: ${files === 0 ? "it has no files to read" : `it has ${contents} and no code`}.`;
  return sealed(revision, scan, { is_software_project: false, summary });
}

/** Every candidate of the graph, with its consumers, and what the model said of it if anything. */
function loadBearing(entries: Entry[], scan: Scan): Entry[] {
  return (scan.graph?.load_bearing ?? []).map(({ path, consumers: { items, cut } }) => {
    const said = entries.find(({ block, fact }) => block === "load_bearing" && fact.path === path);
    return {
      block: "load_bearing",
      fact: {
        ...(said?.fact ?? { path, source: path }),
        consumers: items,
        consumer_count: items.length + cut,
      },
    };
  });
}

/** Validating also puts every key in the schema's order, so equal reviews give equal files. */
function sealed({ commit, dirty }: Revision, scan: Scan, review: object): Envelope {
  const valid = Envelope.parse({ schema_version: SCHEMA_VERSION, commit, dirty, scan, review });
  return Envelope.parse({ ...valid, checksum: checksumOf(valid.review) });
}

/** Of the content alone, so that a formatter or git's line ends don't count as an edit. */
export function checksumOf(review: unknown): string {
  return shortHash(JSON.stringify(review));
}
