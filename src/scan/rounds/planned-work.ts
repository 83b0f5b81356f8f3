import { changesAt } from "../../code/repo/history/changes-at.ts";
import type { Change } from "../../code/repo/history/changes.ts";
import { type Role, roleOf } from "../../code/repo/role.ts";
import type { Scan } from "../schema.ts";
import type { PlanDrift, PriorRound, RoundPlanned } from "./schema.ts";

export const KINDS_OF_CHANGE = ["added", "changed", "removed"] as const;

export const PRODUCT = new Set<Role>(["source", "template", "style", "config", "migration"]);

/** The changes that a round lists, which may not be all. */
export function changesIn({ files }: PriorRound): Change[] {
  return KINDS_OF_CHANGE.flatMap((how) => files[how].items.map((path) => ({ path, how })));
}

/** The changes that one of a closed round's planned paths refers to, as `verify` matches them. */
export function changesFor(planned: string, changes: readonly Change[]): Change[] {
  return changesAt({ path: planned, isShort: !planned.includes("/") }, changes).filter(
    ({ path, how }) => how === "added" || !path.endsWith(`/${planned}`),
  );
}

/** The changes that no package planned. */
export function unplannedAmong(changes: readonly Change[], { packages }: RoundPlanned): Change[] {
  const paths = new Set(packages.flatMap(({ files }) => files));
  const planned = new Set([...paths].flatMap((path) => changesFor(path, changes)));
  return changes.filter((change) => !planned.has(change));
}

/** Tests, docs and lockfiles follow other work, and the drift tells what changed in a manifest. */
export function isProductCode(path: string, { dependencies }: Scan): boolean {
  return PRODUCT.has(roleOf(path)) && !dependencies?.items.some(({ source }) => source === path);
}

/** The planned dependencies and tools of which there is no sign at all, new or old. */
export function notFound({
  planned_unmatched,
  there_before = [],
}: PlanDrift): PlanDrift["planned_unmatched"] {
  return planned_unmatched.filter(({ name }) => !there_before.some((old) => old.name === name));
}
