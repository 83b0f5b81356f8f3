import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { badInput } from "../../base/errors.ts";
import { redact } from "../../base/guard/redact.ts";
import type { Controls } from "../../base/progress.ts";
import { grouped } from "../../base/text/phrases.ts";
import { fingerprintOf } from "../../code/repo/fingerprint.ts";
import { originOf } from "../../code/repo/origin.ts";
import { hasCode } from "../../code/repo/role.ts";
import { editsIn } from "../../plan/edits.ts";
import { intentText, type Plan, type Work } from "../../plan/schema.ts";
import { packagesInHand, requestLimit, startPlanning } from "../../plan/state.ts";
import { openIntent } from "../intent.ts";
import { withLock } from "../with-lock.ts";
import { openWorkspace, type Workspace } from "../workspace.ts";
import { type CheckChoice, checkFor } from "./check.ts";
import { openPlan, planFileOf } from "./find-plan.ts";
import { newHeading, placeFor } from "./place.ts";
import { loadPlan, type StoredPlan } from "./plans-folder.ts";
import { rescanIfRoundIsNew } from "./rescan.ts";
import {
  runPlanning,
  openPlanner,
  type PlannerOptions,
  type PlanResult,
  takenUp,
  unfinishedIn,
} from "./run.ts";
import { keyOf, type Unfinished } from "./unfinished.ts";

export interface PlanOptions extends PlannerOptions {
  /** A stored check's id, or `false` to plan without one. Default: reuse one, or make one. */
  check?: CheckChoice;
  /** There is no code to build on yet, so no check is made and no review is read. */
  newProject?: boolean;
  /** The transcript of a planning conversation, as further input. */
  conversation?: string;
  /** The folder for `plan.json` and `plan.md`. Default: one under `.groundplan/plans/`. */
  out?: string;
}

export interface ReviseOptions extends PlannerOptions {
  /** What to change, in the user's words. */
  change?: string;
  /** Numbers from the left-out list, to be planned after all. */
  planAnyway?: readonly number[];
  /** A stored check's id, or `false` for none. Default: if the plan had one, one of today's code. */
  check?: CheckChoice;
}

const MAX_CHANGE = 20_000;

/** Turns an intent into a brief and work, checks the draft, and stores the plan. */
export async function plan(given: string, options: PlanOptions = {}): Promise<PlanResult> {
  const maxRequests = requestLimit(options.maxRequests);
  const intent = await openIntent(given, options);
  const planner = openPlanner(await openWorkspace(options), options);
  const { snapshot } = planner;
  const conversation = redact(options.conversation ?? "");
  const isNew = options.newProject === true || !hasCode(snapshot);

  const asked = [intent, conversation, options.check, isNew, options.out, snapshot.folder];
  const key = keyOf([...asked, await fingerprintOf(snapshot)]);
  // The steps that a running command has saved must not pass for an interrupted plan.
  return inPlanTurn(planner, key, options, async () => {
    const interrupted = takenUp(planner, key, options);
    if (interrupted) return runPlanning(planner, interrupted, options);

    const id = randomBytes(4).toString("hex");
    const state = startPlanning({ intent, conversation, maxRequests });
    const file = placeFor(planner, { id, intent: state.intent }, options);
    if (!isNew) await rescanIfRoundIsNew(options);
    const { use } = await checkFor(intent, planner, { ...options, isNew });
    const heading = newHeading(planner, {
      id,
      codebase_check: use,
      new_project: isNew,
      model: planner.model.name,
    });
    return runPlanning(planner, { key, file, heading, state }, options);
  });
}

/** Changes a plan without starting over, against the code as it is now. Its ids stay, and so do the user's edits. */
export async function revisePlan(given: string, options: ReviseOptions): Promise<PlanResult> {
  const { file, workspace } = await openPlan(given, options);
  return inPlanTurn(workspace, file, options, () => revised(loadPlan(file), workspace, options));
}

async function revised(
  { plan: earlier, file }: StoredPlan,
  workspace: Workspace,
  options: ReviseOptions,
): Promise<PlanResult> {
  const work = withPlannedAnyway(earlier, options.planAnyway ?? []);
  const asked = changeAsked(earlier, work, options);
  const planner = openPlanner(workspace, options);

  const key = keyOf([file, earlier, asked, options.check, await fingerprintOf(planner.snapshot)]);
  const interrupted = takenUp(planner, key, options);
  if (interrupted) return runPlanning(planner, interrupted, options);

  const state = startPlanning({
    intent: intentText(earlier.intent),
    kind: earlier.intent.kind,
    brief: earlier.brief,
    work,
    points: earlier.planning_check.points.filter(({ by }) => by === "model"),
    asked,
    edits: editsIn(earlier),
    maxRequests: options.maxRequests,
  });
  const wantsCheck = earlier.codebase_check.id !== null || options.check !== undefined;
  const { use } = wantsCheck
    ? await checkFor(intentText(earlier.intent), planner, { ...options, isNew: false })
    : { use: earlier.codebase_check };
  const heading = {
    ...earlier,
    ...originOf(planner.snapshot),
    codebase_check: use,
    revisions: [...earlier.revisions, { asked, at: new Date().toISOString() }],
    model: planner.model.name,
  };
  return runPlanning(
    planner,
    { key, file, heading, state: { ...state, usage: earlier.usage } },
    options,
  );
}

/**
 * Takes up an interrupted plan, by default the latest, and repeats no finished request.
 * For a finished one, it writes the items that have only their titles.
 */
export async function resumePlan(
  given?: string,
  options: PlannerOptions = {},
): Promise<PlanResult> {
  const workspace = await openWorkspace(options);
  const job = interruptedPlan(given, workspace, options);
  const file = job?.file ?? (given && planFileOf(given, workspace, options));
  // A plan that is not yet written is known by its request.
  const subject = job && !existsSync(job.file) ? job.key : (file ?? "");
  return inPlanTurn(workspace, subject, options, () =>
    resumed(given ?? job?.heading.id, workspace, options),
  );
}

async function resumed(
  given: string | undefined,
  workspace: Workspace,
  options: PlannerOptions,
): Promise<PlanResult> {
  const interrupted = interruptedPlan(given, workspace);
  if (interrupted) return runPlanning(openPlanner(workspace, options), interrupted, options);

  const stored = given === undefined ? undefined : await openPlan(given, options);
  const hasBareItems = (work: Work): boolean =>
    packagesInHand({ work, only: null }).some(({ items }) => items.some(({ text }) => text === ""));
  if (!stored || !hasBareItems(stored.plan))
    throw badInput(
      "nothing_to_resume",
      stored ? `Plan ${stored.plan.id} is finished.` : "This repository has no interrupted plan.",
      '`groundplan plans` lists the plans, and `groundplan plan --revise "…"` changes one.',
    );

  const { plan: earlier, file } = stored;
  const { intent, brief, planning_check, usage } = earlier;
  const request = {
    intent: intentText(intent),
    kind: intent.kind,
    brief,
    work: earlier,
    edits: editsIn(earlier),
  };
  const state = { ...startPlanning({ ...request, parts: ["items"] }), planning_check, usage };
  return runPlanning(
    openPlanner(workspace, options),
    { key: "", file, heading: earlier, state },
    options,
  );
}

function interruptedPlan(
  given: string | undefined,
  workspace: Workspace,
  controls?: Controls,
): Unfinished | undefined {
  return unfinishedIn(workspace, controls).find(({ heading }) =>
    heading.id.startsWith(given ?? ""),
  );
}

function inPlanTurn(
  { home }: Workspace,
  subject: string,
  options: PlannerOptions,
  work: () => Promise<PlanResult>,
): Promise<PlanResult> {
  return withLock(home, { subject, doing: "working on this plan" }, options, work);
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

function changeAsked(earlier: Plan, work: Work, { change = "" }: ReviseOptions): string {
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
