import { packagesOf, type Point } from "../../../plan/schema.ts";
import type { Planning } from "../../../plan/state.ts";
import type { StoredPlan } from "../rows.ts";
import type { PlanInProgress } from "./plan-in-progress.ts";

/**
 * A key is never used twice, but people may have taken some while the planners worked. Whatever
 * the planners added under a key that has been given out gets the next free one.
 */
export function withFreeKeys({ planning, base }: PlanInProgress, plan: StoredPlan): Planning {
  const { work } = planning;
  const dropped = work.removed.filter(({ id }) => !plan.removed.some((known) => known.id === id));
  const keys = new Map<string, string>();
  function free(letter: string, all: { id: string }[], last: number): void {
    const added = all.filter(({ id }) => !Object.hasOwn(base.versions, id));
    const shift = Math.max(0, ...added.map(({ id }) => last + 1 - numberOf(id)));
    for (const { id } of added) keys.set(id, `${letter}${numberOf(id) + shift}`);
  }
  free("W", work.workstreams, plan.last_workstream);
  free("P", [...packagesOf(work), ...dropped], plan.last_package);

  const keyOf = (id: string): string => keys.get(id) ?? id;
  const renamed = <Named extends { id: string }>(each: Named) => ({ ...each, id: keyOf(each.id) });
  const follow = (point: Point): Point =>
    point.id === undefined ? point : { ...point, id: keyOf(point.id) };
  const workstreams = work.workstreams.map((stream) => ({
    ...renamed(stream),
    packages: stream.packages.map((each) => ({
      ...renamed(each),
      depends_on: each.depends_on.map(keyOf),
    })),
  }));
  return {
    ...planning,
    work: { ...work, workstreams, removed: dropped.map(renamed) },
    points: planning.points.map(follow),
  };
}

export function numberOf(key: string): number {
  return Number(key.slice(1));
}
