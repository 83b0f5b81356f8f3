import { counted } from "../../base/text/phrases.ts";
import type { PriorRound } from "../../scan/rounds/schema.ts";
import type { Scan } from "../../scan/schema.ts";
import type { Entry, Fact } from "../entries.ts";
import { isFiller } from "../facts/filler.ts";
import { isTouched } from "../rescan/changed-paths.ts";
import type { Reconciled } from "../schema.ts";
import { isOutOfRound } from "./borne-out.ts";

/** What a model says is still lacking in a package. */
export type Gaps = readonly { package?: string; gap?: string }[];

const UNPLANNED = { fewest: 3, most: 10 };
const ROUND_BLOCKS = new Set(["unplanned_changes", "divergences"]);

/** The part that code has in the blocks about the last round. */
export function settleRound(
  entries: Entry[],
  gaps: Gaps,
  { prior_round: round }: Scan,
): { entries: Entry[]; reconciliation?: Reconciled[] } {
  if (!round) return { entries: withoutRound(entries) };
  const planned = round.features.map(({ id }) => id);
  const settled = entries
    .filter(({ block }) => block !== "unplanned_changes")
    .map((entry) =>
      realizing(
        entry,
        entry.fact.realizes?.filter((id) => planned.includes(id)),
      ),
    );
  const capabilities = settled.filter(({ block }) => block === "implemented");

  return {
    entries: [...settled, ...unplannedChanges(entries, round)],
    reconciliation: round.packages.map((each) =>
      reconciled(
        each,
        capabilities.map(({ fact }) => fact),
        gaps,
      ),
    ),
  };
}

/** What was said about an earlier round means nothing in the next. */
export function withoutRound(entries: Entry[]): Entry[] {
  return entries.filter(({ block }) => !ROUND_BLOCKS.has(block)).map((entry) => realizing(entry));
}

/** A capability may be carried word for word, and still be new to what it realizes. */
export function withRealized(carried: Entry[], answered: Entry[]): Entry[] {
  return carried.map((entry) => {
    const said = answered.find(
      ({ block, fact }) => block === entry.block && fact.id === entry.fact.id,
    );
    return realizing(entry, said?.fact.realizes ?? entry.fact.realizes);
  });
}

function realizing(entry: Entry, features: string[] = []): Entry {
  if (entry.block !== "implemented") return entry;
  const { realizes: _, ...fact } = entry.fact;
  return { ...entry, fact: features.length > 0 ? { ...fact, realizes: features } : fact };
}

function reconciled(
  { id, title, features }: PriorRound["packages"][number],
  capabilities: Fact[],
  gaps: Gaps,
): Reconciled {
  const evidence = capabilities.filter(({ realizes = [] }) =>
    features.some((feature) => realizes.includes(feature)),
  );
  const isFinished = (feature: string): boolean => {
    const own = evidence.filter(({ realizes }) => realizes?.includes(feature));
    return own.length > 0 && own.every(({ status }) => status === "complete");
  };
  const verdict =
    features.length === 0
      ? "unassessed"
      : evidence.length === 0
        ? "no_evidence_found"
        : features.every(isFinished)
          ? "evidence_found"
          : "evidence_partial";
  const gap = gaps.find((said) => said.package === id)?.gap;
  return {
    package: id,
    title,
    verdict,
    features,
    capabilities: evidence.flatMap((capability) => capability.id ?? []),
    ...(gap !== undefined && !isFiller(gap) && { gap }),
  };
}

/** Where a model names too few, the largest areas that it passed over are given as measured. */
function unplannedChanges(entries: Entry[], round: PriorRound): Entry[] {
  const said = entries
    .filter(({ block }) => block === "unplanned_changes")
    .map(({ fact }) => fact)
    .slice(0, UNPLANNED.most);
  const measured = round.unplanned_areas.items
    .filter(({ paths }) => !said.some((fact) => isTouched(fact, paths)))
    .slice(0, Math.max(0, UNPLANNED.fewest - said.length))
    .map(({ area, added, changed, paths }): Fact => ({
      area,
      summary: `Measured, and read by no model: ${counted(added, "file")} added and ${changed} changed.`,
      paths,
      source: paths[0],
    }));
  return [...said, ...measured].map((fact) => ({
    block: "unplanned_changes",
    fact: { ...fact, out_of_round: isOutOfRound(fact, round) },
  }));
}
