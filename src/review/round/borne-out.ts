import type { PriorRound } from "../../scan/rounds/schema.ts";
import type { Scan } from "../../scan/schema.ts";
import type { Fact } from "../entries.ts";
import { isTouched } from "../rescan/changed-paths.ts";

/** An unplanned change must name a file that did change. */
export function unplannedChange(fact: Fact, { prior_round: round }: Scan): Fact | "not_borne_out" {
  if (!round) return "not_borne_out";
  const { added, changed } = round.files;
  const isListCut = added.cut + changed.cut > 0;
  return isListCut || isTouched(fact, [...added.items, ...changed.items]) ? fact : "not_borne_out";
}

/** One that says no more than a dependency's name is the drift's to tell. */
export function divergence(
  fact: Fact,
  { plan_drift: drift }: Scan,
): Fact | "not_borne_out" | "incomplete" | "in_the_drift" {
  if (!drift) return "not_borne_out";
  const sides = [fact.planned, fact.found].flatMap((side) => side?.toLowerCase() ?? []);
  if (sides.length === 0) return "incomplete";
  const names = [...drift.found, ...drift.planned_unmatched, ...drift.declared_not_planned].map(
    ({ name }) => name.toLowerCase(),
  );
  if (sides.every((side) => names.includes(side.replaceAll("`", "")))) return "in_the_drift";
  return { ...fact, planned: fact.planned ?? null, found: fact.found ?? null };
}

export function isOutOfRound(fact: Fact, round: PriorRound): boolean {
  return isTouched(fact, [...round.files.added.items, ...round.much_touched]);
}
