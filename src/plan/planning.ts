import { type Controls, notice, step } from "../base/progress.ts";
import { checkByCode } from "./checking/by-code.ts";
import { followPoints, pointsOfReading } from "./checking/points.ts";
import { takeBrief } from "./drafts/take-brief.ts";
import { takeDraft, takeOutline } from "./drafts/take-draft.ts";
import { takeItems } from "./drafts/take-items.ts";
import { withoutOverruled } from "./edits.ts";
import { briefQuestion } from "./questions/brief.ts";
import { draftQuestion, outlineQuestion } from "./questions/draft.ts";
import { itemsQuestion } from "./questions/items.ts";
import { readingQuestion } from "./questions/reading.ts";
import { PlanningFailure, request } from "./request.ts";
import { type PlanningOutcome, packagesOf } from "./schema.ts";
import { isLimited, MAX_DRAFTS, nextPart, type Planning, type PlanningView } from "./state.ts";

type Step = (state: Planning, view: PlanningView, controls: Controls) => Promise<Planning>;

/**
 * Takes one step, which makes at most one request, and gives the state after it.
 *
 *     brief ─► draft ─► measure ─► reading ─► items ─► done
 *                ▲───── points, twice ──┘
 *
 * Once there is a draft, only an abort makes it throw. Before that, a `PlanningFailure` holds the
 * state from which to try again.
 */
export function advancePlanning(
  state: Planning,
  view: PlanningView,
  controls: Controls = {},
): Promise<Planning> {
  if (state.stage === "done") return Promise.resolve(state);
  if (isLimited(state) && state.spent >= state.max_requests)
    return Promise.resolve(endForLackOfRequests(state));
  const steps = { brief, workstreams, draft, measure, reading, items };
  step(controls, describeStage(state));
  return steps[state.stage](state, view, controls);
}

export function describeStage({ stage, rounds, unwritten }: Planning): string {
  return {
    brief: "Writing the brief",
    workstreams: "Laying out the workstreams",
    draft: `Round ${rounds + 1}: ${rounds === 0 ? "drafting the plan" : "revising the plan"}`,
    measure: `Round ${rounds}: checking the draft against the code`,
    reading: `Round ${rounds}: a model is reading the draft`,
    items: `Writing the work items of ${unwritten[0] ?? "the plan"}`,
    done: "Planned",
  }[stage];
}

/** Ends the planning check with the current draft, for a caller whose own request limit is used up. */
function endForLackOfRequests(state: Planning): Planning {
  if (!isLimited(state) || state.rounds === 0) return state;
  return state.stage === "draft"
    ? ended(state, "questioned", "No request was left for a revision.")
    : unread(state, "No request was left to read it.");
}

const brief: Step = async (before, view, controls) => {
  const { state, answer, failure } = await request(before, view, briefQuestion, controls);
  if (failure) throw new PlanningFailure(failure, state);
  return answer ? nextPart(takeBrief(overruling(state, answer), answer)) : state;
};

const workstreams: Step = async (before, view, controls) => {
  const { state, answer, failure } = await request(before, view, outlineQuestion, controls);
  if (failure) throw new PlanningFailure(failure, state);
  if (!answer) return state;
  const work = takeOutline(answer, { ...state, check: view.check, rules: view.visibility.rules });
  return nextPart({
    ...state,
    work,
    check_id: view.check?.id ?? null,
    check_omitted: view.check?.omitted,
  });
};

const draft: Step = async (before, view, controls) => {
  const { state, answer, failure } = await request(before, view, draftQuestion, controls);
  // With no draft there is no plan. A retry starts with the full request limit.
  if (failure && state.rounds === 0) throw new PlanningFailure(failure, { ...state, spent: 0 });
  if (failure) return ended(state, "revision_failed", failure.message);
  if (!answer) return state;

  const { edits } = overruling(state, answer);
  const { check, visibility } = view;
  const work = takeDraft(answer, {
    ...state,
    edits,
    check,
    origin: check,
    rules: visibility.rules,
  });
  return {
    ...state,
    stage: "measure",
    rounds: state.rounds + 1,
    work,
    edits,
    points: followPoints(state.points, state.work, work),
    unrelated: [...state.unrelated, ...answer.unrelated],
    check_id: check?.id ?? state.check_id,
    check_omitted: check?.omitted ?? state.check_omitted,
  };
};

const measure: Step = async (before, view, controls) => {
  const { points, doubts } = await checkByCode(before, view, controls);
  const earlier = before.points.filter(
    ({ id, text }) => !points.some((point) => point.id === id && point.text === text),
  );
  const state: Planning = { ...before, stage: "reading", points: [...earlier, ...points], doubts };
  return state.spent < state.max_requests ? state : endForLackOfRequests(state);
};

const reading: Step = async (before, view, controls) => {
  const { state, answer, failure } = await request(before, view, readingQuestion, controls);
  if (failure) return unread(state, failure.message);
  if (!answer) return state;

  const points = [
    ...state.points.filter(({ round }) => round === state.rounds),
    ...pointsOfReading(answer, state.work, state.rounds),
  ];
  const read: Planning = { ...state, stage: "draft", points };
  if (points.length === 0) return ended(read, state.rounds === 1 ? "passed" : "revised");
  if (state.rounds >= MAX_DRAFTS) return ended(read, "questioned");
  return state.spent < state.max_requests ? read : endForLackOfRequests(read);
};

const items: Step = async (before, view, controls) => {
  const [id, ...others] = before.unwritten;
  const workPackage = packagesOf(before.work).find((each) => each.id === id);
  const after = (state: Planning, unwritten: string[]): Planning => ({
    ...state,
    unwritten,
    stage: unwritten.length > 0 ? "items" : "done",
  });
  if (!workPackage) return after(before, others);

  const { state, answer, failure } = await request(before, view, itemsQuestion, controls);
  if (answer) return after({ ...state, work: takeItems(state.work, workPackage, answer) }, others);
  if (!failure) return state;

  // A model that gave no reply at all would give none for the other packages.
  const unanswered = state.usage.requests === before.usage.requests;
  const left = unanswered ? [] : others;
  const bare = before.unwritten.filter((each) => !left.includes(each));
  notice(controls, `The items of ${bare.join(", ")} have only their titles. ${failure.message}`);
  const { fault, code, message, hint } = failure;
  return after({ ...state, items_failure: { fault, code, message, hint, unanswered } }, left);
};

function unread(state: Planning, reason: string): Planning {
  return ended(state, state.rounds === 1 ? "unchecked" : "revision_unchecked", reason);
}

function ended(state: Planning, outcome: PlanningOutcome, reason?: string): Planning {
  const { rounds, points } = state;
  const planning_check = { outcome, rounds, points, ...(reason !== undefined && { reason }) };
  return nextPart({ ...state, planning_check, invalid_reply: null });
}

/** Only the user's own request can set the user's edits aside. */
function overruling(state: Planning, { overruled }: { overruled: number[] }): Planning {
  return state.asked === "" ? state : { ...state, edits: withoutOverruled(state.edits, overruled) };
}
