import { randomBytes } from "node:crypto";
import { badInput } from "../../base/errors.ts";
import { withIndex } from "../../code/index/repository-index.ts";
import { originOf } from "../../code/repo/origin.ts";
import { hasCode } from "../../code/repo/role.ts";
import { checkByCode } from "../../plan/checking/by-code.ts";
import { takeBrief } from "../../plan/drafts/take-brief.ts";
import { editsIn } from "../../plan/edits.ts";
import { finishedPlan } from "../../plan/finish.ts";
import type { PlanningCheck } from "../../plan/schema.ts";
import { startPlanning } from "../../plan/state.ts";
import {
  parseSubmitted,
  type SubmittedPlan,
  type SubmittedPlanInput,
  takeSubmitted,
} from "../../plan/submitted.ts";
import { openIntent } from "../intent.ts";
import { openWorkspace, type RepositoryOptions } from "../workspace.ts";
import { type CheckChoice, type CheckInView, storedCheckFor, without } from "./check.ts";
import { loadDefinitions } from "./definitions-file.ts";
import { findPlan, noSuchPlan, projectFolderIn } from "./find-plan.ts";
import { newHeading, placeFor } from "./place.ts";
import type { PlanResult } from "./run.ts";
import { savePlan } from "./save.ts";

export interface SubmitPlanOptions extends RepositoryOptions {
  /** The stored check whose claims `left_out` and `builds_on` count. Default: the latest for this intent and code. */
  check?: CheckChoice;
  /** The plan that this one mends. Its id, its packages' ids and the user's edits are kept. */
  replaces?: string;
  /** The folder for `plan.json` and `plan.md`. Default: one under `.groundplan/plans/`. */
  out?: string;
}

/** Puts a plan that was made elsewhere through the checks by code, and stores it with their points. Asks no model. */
export async function submitPlan(
  givenIntent: string,
  given: SubmittedPlanInput | string,
  options: SubmitPlanOptions = {},
): Promise<PlanResult> {
  const intent = await openIntent(givenIntent, options);
  const submitted = parseSubmitted(given);
  const workspace = await openWorkspace(options);
  const { snapshot, cache } = workspace;
  const stored =
    options.replaces === undefined ? undefined : findPlan(options.replaces, workspace, options);
  if (options.replaces !== undefined && !stored) throw noSuchPlan(options.replaces);
  const earlier = stored?.plan;

  const inView =
    (await storedCheckFor(intent, workspace, options)) ??
    without("none is stored for this intent and this code");
  assertClaimsExist(submitted, inView);
  const begun = startPlanning({
    intent,
    brief: earlier?.brief,
    work: earlier,
    edits: earlier && editsIn(earlier),
  });
  const state = {
    ...takeBrief(begun, { ...submitted.brief, kind: submitted.kind, overruled: [] }),
    work: takeSubmitted(submitted, { ...begun, check: inView.check, origin: originOf(snapshot) }),
    unrelated: submitted.unrelated,
    rounds: (earlier?.planning_check.rounds ?? 0) + 1,
  };

  const definitions = loadDefinitions(projectFolderIn(workspace));
  const { points } = await checkByCode(
    state,
    { definitions, withIndex: (work) => withIndex(snapshot, cache, options, work) },
    options,
  );
  const reason = "It was handed in, so only code checked it.";
  const planning_check: PlanningCheck = {
    outcome: "unchecked",
    rounds: state.rounds,
    points,
    reason,
  };

  const own = { codebase_check: inView.use, model: null };
  const heading = earlier
    ? { ...earlier, ...own, ...originOf(snapshot) }
    : newHeading(workspace, {
        ...own,
        id: randomBytes(4).toString("hex"),
        new_project: !hasCode(snapshot),
      });
  const plan = finishedPlan({ ...state, planning_check }, heading);
  const file = stored?.file ?? placeFor(workspace, plan, options);
  savePlan(file, plan, options);
  return { ...plan, file };
}

/** A number that stands for nothing would silently lose the evidence for leaving work out. */
function assertClaimsExist(
  { left_out, workstreams }: SubmittedPlan,
  { check, use }: CheckInView,
): void {
  const built = workstreams.flatMap(({ packages }) =>
    packages.flatMap(({ approach }) => approach?.builds_on ?? []),
  );
  const known = check?.exists.map(({ number }) => number) ?? [];
  const stray = [...left_out, ...built].find((number) => !known.includes(number));
  if (stray === undefined) return;
  throw badInput(
    "claim_not_found",
    check
      ? `Check ${check.id} has no claim ${stray}.`
      : `The plan names claim ${stray} of a check. ${use.note}`,
    check
      ? `left_out and builds_on take the numbers of its verified claims: ${known.join(", ") || "it has none"}.`
      : "Check the same intent first (submit_reading, over MCP), or leave left_out and builds_on empty.",
  );
}
