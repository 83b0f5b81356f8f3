import type { ReviewState } from "../review/state.ts";

export interface NextStep {
  /** What follows `groundplan`. */
  args: string[];
  why: string;
}

interface ProjectState {
  round: number;
  review: ReviewState;
  plans: {
    id: string;
    round: number;
    packages: { affected: boolean }[];
    changed: { as: string; packages: string[] }[];
  }[];
  checks: { title: string; read_by: string; out_of_date: string[] }[];
}

const AN_INTENT = "what should change";

/** The most pressing thing comes first: what planning rests on, then plans, then new work. */
export function nextStep({ round, review, plans, checks }: ProjectState): NextStep {
  if (review.state === "unfinished")
    return { args: ["review"], why: "The review was begun, and is not finished." };
  if (review.state === "required")
    return {
      args: ["review"],
      why:
        review.reason === "new_round"
          ? `Round ${round} begins with a re-scan, to measure what became of the last.`
          : "The stored review can't be used as it is.",
    };

  const open = plans.filter((plan) => plan.round >= round);
  const begun = open.find(({ packages }) => packages.some(({ affected }) => affected));
  if (begun)
    return {
      args: ["verify", begun.id],
      why: "Its files have changed. See what was built, then revise it or close the round.",
    };
  const undermined = open.find(({ changed }) => changed.length > 0);
  if (undermined)
    return {
      args: ["plan", "--revise", "the code has changed", "--plan", undermined.id],
      why: "Something that it left out as built has changed.",
    };
  const waiting = open.find(({ packages }) => packages.length > 0);
  if (waiting)
    return { args: ["plans", "show", waiting.id], why: "This plan still holds, and can be built." };

  const checked = checks.find((check) => check.read_by !== "search" && !check.out_of_date.length);
  if (checked && plans.length === 0)
    return { args: ["plan", checked.title], why: "It is checked, and has no plan yet." };
  if (review.reason === "no_code" || review.reason === "new_project")
    return { args: ["plan", AN_INTENT], why: "A new project needs no review." };
  if (review.state === "not_started")
    return { args: ["review"], why: "Planners do better once the whole codebase is reviewed." };
  return { args: ["plan", AN_INTENT], why: "Nothing is waiting to be built." };
}
