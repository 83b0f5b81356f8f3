import { badInput } from "../base/errors.ts";
import { redact } from "../base/guard/redact.ts";
import { grouped } from "../base/text/phrases.ts";
import { editsIn } from "./edits.ts";
import { intentText, packagesOf, type Plan, type Work } from "./schema.ts";
import { type Planning, type PlanningRequest, startPlanning } from "./state.ts";

export interface Revision {
  /** What to change, in the user's words. */
  change?: string;
  /** Numbers from the left-out list, to be planned after all. */
  planAnyway?: readonly number[];
  maxRequests?: number;
}

const MAX_CHANGE = 20_000;

/** Planning that goes on from a stored plan. Its ids stay, and so do the user's edits. */
export function startRevision(earlier: Plan, revision: Revision): Planning {
  const work = withPlannedAnyway(earlier, revision.planAnyway ?? []);
  const state = startPlanning({
    ...requestFrom(earlier),
    work,
    points: earlier.planning_check.points.filter(({ by }) => by === "model"),
    asked: changeAsked(earlier, work, revision),
    maxRequests: revision.maxRequests,
  });
  return { ...state, usage: earlier.usage };
}

/** Planning that writes the items which have only their titles. Nothing, if there are none. */
export function startItems(earlier: Plan): Planning | undefined {
  if (packagesOf(earlier).every(({ items }) => items.every(({ text }) => text !== "")))
    return undefined;
  const { planning_check, usage } = earlier;
  return { ...startPlanning({ ...requestFrom(earlier), parts: ["items"] }), planning_check, usage };
}

function requestFrom(earlier: Plan): PlanningRequest {
  const { intent, brief } = earlier;
  return {
    intent: intentText(intent),
    kind: intent.kind,
    brief,
    work: earlier,
    edits: editsIn(earlier),
  };
}

function withPlannedAnyway(earlier: Plan, numbers: readonly number[]): Work {
  const known = earlier.left_out.map(({ number }) => number);
  if (numbers.some((number) => !known.includes(number)))
    throw badInput(
      "left_out_not_found",
      `Plan ${earlier.id} has nothing with that number on its left-out list.`,
      known.length > 0 ? `Give ${known.join(" or ")}.` : "It leaves nothing out.",
    );
  const isWanted = ({ number }: { number: number }): boolean => numbers.includes(number);
  return {
    ...earlier,
    left_out: earlier.left_out.filter((each) => !isWanted(each)),
    planned_anyway: [...earlier.planned_anyway, ...earlier.left_out.filter(isWanted)],
  };
}

function changeAsked(earlier: Plan, work: Work, { change = "" }: Revision): string {
  const wanted = work.planned_anyway
    .slice(earlier.planned_anyway.length)
    .map(({ claim }) => `Plan this after all, though the check says: ${claim}`);
  const asked = [change.trim(), ...wanted].filter(Boolean).join("\n");
  if (asked === "" || change.length > MAX_CHANGE)
    throw badInput(
      "revision_invalid",
      asked === ""
        ? "No change was asked for."
        : `The change is over ${grouped(MAX_CHANGE)} characters long.`,
      "Say in a few sentences what should be different, or edit plan.json yourself.",
    );
  return redact(asked);
}
