import type { PlanningView } from "../../../plan/state.ts";
import { listChecks } from "../../checks/checks.ts";
import { getTrust } from "../../settings/trust.ts";
import { plannersView } from "../../work/planning/planners.ts";
import { withNote } from "../state.ts";
import type { StageStep, StepContext } from "../step.ts";

/** A step that a planner takes. It sees the run's pinned check, or none at all: never another. */
export function asPlanner(
  step: (context: StepContext, view: PlanningView) => ReturnType<StageStep>,
): StageStep {
  return async (context) => {
    const { backend, run, state } = context;
    const checkId = state.check_is_withheld ? null : state.check_id;
    const inputs = {
      model: await context.model(),
      checkId,
      connectionId: run.connection_id ?? undefined,
    };
    const view = await plannersView(backend, run, inputs, context);
    if (checkId === null || view.check) return step(context, view);

    const note = `${await whyWithheld(context)} The remaining stages get no codebase check.`;
    return context.save(() => withNote({ ...state, check_is_withheld: true }, note));
  };
}

async function whyWithheld({ backend, run, state }: StepContext): Promise<string> {
  if (!(await getTrust(backend, run.studio_id)).checks) return "An owner turned checks off.";
  const checks = await listChecks(backend, run.intent_id, { doneOnly: true });
  const pinned = checks.find(({ id }) => id === state.check_id);
  if (!pinned) return "The run's check was removed with its repository.";
  const [stale] = pinned.out_of_date;
  return stale
    ? `The run's check went out of date. ${stale.message}`
    : "A newer check has superseded the run's.";
}
