import { isSameTitle } from "../../find/words.ts";
import type { ReadingAnswer } from "../questions/reading.ts";
import { packagesOf, type Point, type Work } from "../schema.ts";

/** Every point that stands against a package: its own, and any on a workstream or on the plan. */
export function pointsAgainst(points: readonly Point[], packageId: string): Point[] {
  return points.filter(({ about, id }) => about !== "package" || id === packageId);
}

/**
 * Ids outlast renames, so most points need no change. Where a point's subject is gone, its work
 * may live on in a new or a rewritten package, and then the point is about the plan.
 */
export function followPoints(points: readonly Point[], before: Work, after: Work): Point[] {
  const gist = (work: Work): string[] =>
    packagesOf(work).map(({ id, scope, items }) =>
      JSON.stringify([id, scope, items.map(({ title }) => title)]),
    );
  const known = new Set(gist(before));
  const mayHaveMoved = gist(after).some((each) => !known.has(each));
  const ids = new Set([...after.workstreams, ...packagesOf(after)].map(({ id }) => id));

  return points.map((point) => {
    const { id, ...rest } = point;
    if (id === undefined || ids.has(id) || (point.about === "package" && !mayHaveMoved))
      return point;
    return { ...rest, about: "plan", text: `On ${id}, since removed: ${point.text}` };
  });
}

/** A point whose subject can't be told is about the plan, so that none is lost. */
export function pointsOfReading({ points }: ReadingAnswer, work: Work, round: number): Point[] {
  return points.map(({ about, id: named, text }) => {
    const subjects = { package: packagesOf(work), workstream: work.workstreams, plan: [] }[about];
    const subject = subjects.find(({ id, title }) => id === named || isSameTitle(title, named));
    const aim = subject ? { about, id: subject.id } : { about: "plan" as const };
    return { ...aim, text, by: "model", round, evidence: [] };
  });
}
