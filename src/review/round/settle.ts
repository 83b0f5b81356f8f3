import type { PriorRound } from "../../scan/rounds/schema.ts";
import type { Scan } from "../../scan/schema.ts";
import { type Entry, type Fact, ROUND_BLOCKS } from "../entries.ts";
import { isFiller } from "../facts/filler.ts";
import type { Reconciled } from "../schema.ts";
import { unplannedChanges } from "./unplanned.ts";

/** What a model says is still lacking in a package. */
export type Gaps = readonly { package?: string; gap?: string }[];

/** Computes each package's verdict, and completes the unplanned changes with what was measured. */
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

/** A capability that is carried over unchanged still takes its `realizes` from the new answer. */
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
  const gap =
    verdict === "evidence_found" ? undefined : gaps.find((said) => said.package === id)?.gap;
  return {
    package: id,
    title,
    verdict,
    features,
    capabilities: evidence.flatMap((capability) => capability.id ?? []),
    ...(gap !== undefined && !isFiller(gap) && { gap }),
  };
}
