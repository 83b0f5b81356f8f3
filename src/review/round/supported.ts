import {
  changesIn,
  isProductCode,
  KINDS_OF_CHANGE,
  unplannedAmong,
} from "../../scan/rounds/planned-work.ts";
import type { Scan } from "../../scan/schema.ts";
import { type Fact, pathsOf } from "../entries.ts";
import { isTouched } from "../rescan/changed-paths.ts";

/** An unplanned change must name a file that did change, and that no package planned. */
export function unplannedChange(fact: Fact, scan: Scan): Fact | "not_borne_out" | "in_the_plan" {
  const round = scan.prior_round;
  if (!round) return "not_borne_out";
  const changes = changesIn(round);
  // Where a list is cut, any file may have changed.
  if (KINDS_OF_CHANGE.some((how) => round.files[how].cut > 0))
    for (const path of new Set(pathsOf(fact)))
      if (!changes.some((change) => change.path === path)) changes.push({ path, how: "changed" });

  const named = changes.filter(({ path }) => isTouched(fact, [path]));
  if (named.length === 0) return "not_borne_out";
  const unplanned = unplannedAmong(changes, round).filter((change) => named.includes(change));
  // Planned work does not become unplanned by naming its test or its manifest too.
  const isUnplanned =
    unplanned.length === named.length || unplanned.some(({ path }) => isProductCode(path, scan));
  return isUnplanned ? fact : "in_the_plan";
}

/** A divergence that only names a dependency is dropped, since the measured drift reports it. */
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
