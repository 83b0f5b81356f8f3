import type { Backend } from "../backend/backend.ts";
import { requeueJob } from "../jobs/jobs.ts";
import { RunState, withoutDraft } from "../pilot/state.ts";
import { changeRun } from "../run-limits/run-rows.ts";
import { withoutFiles } from "../work/left-out.ts";

/** Removes quoted code from the runs of this connection, and of intents whose plan names it. */
export async function forgetCodeInRuns(tx: Backend, connectionId: string): Promise<void> {
  const { db } = tx;
  const plans = db
    .selectFrom("plans")
    .select("intent_id")
    .where("connection_id", "=", connectionId);
  const runs = await db
    .selectFrom("runs")
    .select(["id", "status", "job_id", "state"])
    .where((where) => where("connection_id", "=", connectionId).or("intent_id", "in", plans))
    .execute();
  for (const { id, status, job_id, state } of runs) {
    const scrubbed = withoutCode(RunState.parse(JSON.parse(state)));
    await changeRun(tx, id, { state: JSON.stringify(scrubbed) });
    // Restart the running step, which would otherwise store the old state again.
    if (status === "running" && job_id !== null) await requeueJob(tx, job_id);
  }
}

function withoutCode(state: RunState): RunState {
  const { plan } = state;
  return {
    ...withoutDraft(state, "The unwritten draft was removed with the repository that it quoted."),
    plan: plan && {
      ...plan,
      left_out: plan.left_out.map(withoutFiles),
      points: plan.points.map((point) => ({ ...point, evidence: [] })),
    },
  };
}
