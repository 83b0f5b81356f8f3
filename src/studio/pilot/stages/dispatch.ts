import { GroundplanError } from "../../../base/errors.ts";
import { counted } from "../../../base/text/phrases.ts";
import type { Backend } from "../../backend/backend.ts";
import { dispatchPackage } from "../../coding/dispatch.ts";
import type { PackageRow } from "../../database/work-tables.ts";
import type { Hold } from "../../schemas/runs.ts";
import { loadWork, workPackageOf } from "../../work/rows.ts";
import { APPROVAL_WITHDRAWN } from "../holds.ts";
import { holdPackage, packagesOfRun } from "../packages.ts";
import { hasStandingApproval } from "../standing-approval.ts";
import { endStage, type RunState } from "../state.ts";
import type { StageStep, StepContext } from "../step.ts";

/** One package a step, in the order of their approval, which is that of their dependencies. */
export const dispatch: StageStep = async (context) => {
  const { run, state, save } = context;
  const [id, ...later] = state.left;
  if (id === undefined) return save((tx) => end(tx, context));

  const saveAndAdvance = (act: (tx: Backend) => Promise<Hold[]>): Promise<void> =>
    save(async (tx) => {
      await holdPackage(tx, run.id, id, await act(tx));
      return { ...state, left: later };
    });
  try {
    return await saveAndAdvance((tx) => send(tx, context, id));
  } catch (error) {
    if (!(error instanceof GroundplanError)) throw error;
    return saveAndAdvance(async () => [notDispatched(error.message)]);
  }
};

/** Dispatches the package, or returns the reasons why it can't. */
async function send(tx: Backend, { run, author }: StepContext, id: string): Promise<Hold[]> {
  const { packages } = await loadWork(tx, run.intent_id);
  const row = packages.find((each) => each.id === id);
  if (row?.state !== "approved") return [];
  if (!(await hasStandingApproval(tx, run.studio_id)))
    return [notDispatched(APPROVAL_WITHDRAWN.message)];
  // Dispatch would fall back on the only repository that is left, which this work is not for.
  if (tx.config.agent && run.connection_id === null)
    return [notDispatched("The run has no repository, so a person must choose one.")];
  const { depends_on } = workPackageOf(row);
  const awaited = packages.filter((each) => depends_on.includes(each.key) && !isSent(each));
  if (awaited.length > 0)
    return awaited.map(({ key }) => notDispatched(`${key}, which it depends on, must go first.`));

  await dispatchPackage(tx, id, author, { connection_id: run.connection_id ?? undefined });
  return [];
}

async function end(tx: Backend, { run, state }: StepContext): Promise<RunState> {
  const sent = (await packagesOfRun(tx, run.id)).filter(isSent);
  return endStage(state, "done", `${counted(sent.length, "package")} dispatched.`);
}

function isSent({ state }: PackageRow): boolean {
  return state === "dispatched" || state === "done";
}

function notDispatched(why: string): Hold {
  return { code: "not_dispatched", message: `It is approved, but was not dispatched. ${why}` };
}
