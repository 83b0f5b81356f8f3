import { GroundplanError } from "../../../base/errors.ts";
import { counted } from "../../../base/text/phrases.ts";
import type { PlanningView } from "../../../plan/state.ts";
import { loadBrief } from "../../work/brief.ts";
import type { PlanInProgress } from "../../work/planning/plan-in-progress.ts";
import { beginPlanning, planOneStep, type PlanRequest } from "../../work/planning/planners.ts";
import { writePlan } from "../../work/planning/write-plan.ts";
import { workPackageOf } from "../../work/rows.ts";
import { isFrozen } from "../../work/states.ts";
import { packagesOfRun } from "../packages.ts";
import { endStage, skipTheRest } from "../state.ts";
import type { StepContext } from "../step.ts";
import { decideNow } from "./approval.ts";
import { asPlanner } from "./pinned.ts";

// The brief and work items stages. Each step does what one press of Generate does.

export const brief = asPlanner(async (context, view) => {
  const { backend, run, state, author } = context;
  const { problem, outcome } = (await loadBrief(backend, run.intent_id)).brief;
  if (problem !== "" || outcome !== "")
    return context.save(() =>
      endStage(state, "skipped", "The intent already has one, which is kept."),
    );

  const inProgress = await generate(context, view, { parts: ["brief"] });
  return context.save(async (tx) => {
    const { kept } = await writePlan(tx, inProgress, { once: `${run.id}:brief`, author });
    const detail = kept.length > 0 ? "Someone wrote one meanwhile, which is kept." : "Written.";
    return endStage(state, "done", detail);
  });
});

export const items = asPlanner(async (context, view) => {
  const { backend, run, state, author } = context;
  const all = await packagesOfRun(backend, run.id);
  const [row, ...later] = all.filter((each) => state.left.includes(each.id) && !isFrozen(each));
  if (!row) return endItems(context);

  const inProgress = await generate(context, view, { parts: ["items"], only: row.key });
  return context.save(async (tx) => {
    await writePlan(tx, inProgress, { once: `${run.id}:items:${row.id}`, author });
    const doing = later[0] ? `Writing the work items of ${later[0].key}` : state.doing;
    return { ...state, doing, left: later.map(({ id }) => id) };
  });
});

function endItems({ run, state, save }: StepContext): Promise<void> {
  return save(async (tx) => {
    const rows = await packagesOfRun(tx, run.id);
    const all = rows.flatMap((row) => workPackageOf(row).items);
    const bare = all.filter(({ text }) => text === "").length;
    const count = `${counted(all.length, "item")} in ${counted(rows.length, "package")}`;
    const detail = bare === 0 ? `${count}.` : `${count}, ${bare} with only a title.`;
    const ended = endStage({ ...state, left: rows.map(({ id }) => id) }, "done", detail);
    if (run.mode === "fully_autonomous") return ended;
    await decideNow(tx, run);
    return skipTheRest(ended, "Semi-Autonomous: a person chooses what goes on.");
  });
}

/**
 * The planner would leave the items bare when the model can't be reached. A run can be resumed,
 * so it fails instead.
 */
async function generate(
  context: StepContext,
  view: PlanningView,
  request: PlanRequest,
): Promise<PlanInProgress> {
  let inProgress = await beginPlanning(context.backend, context.run.intent_id, request);
  while (inProgress.planning.stage !== "done")
    inProgress = await planOneStep(inProgress, view, context);
  const failure = inProgress.planning.items_failure;
  if (failure?.unanswered)
    throw new GroundplanError(failure.fault, failure.code, failure.message, failure.hint);
  return inProgress;
}
