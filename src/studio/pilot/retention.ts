import type { Backend } from "../backend/backend.ts";
import type { RunRow } from "../database/run-tables.ts";
import { DAY_MS, fromNow } from "../database/values.ts";
import { requeueJob } from "../jobs/jobs.ts";
import { changeRun } from "../run-limits/run-rows.ts";
import { withoutFiles } from "../work/left-out.ts";
import { RunState, withoutDraft } from "./state.ts";

/** How long a run's record lasts, and what a disconnect takes out of it. */

const RECORD_DAYS = 90;
const DRAFT_DAYS = 7;

type Ended = Pick<RunRow, "ended_at">;

export function recordKeptUntil(run: Ended): string {
  return daysAfterEnd(run, RECORD_DAYS);
}

export function draftKeptUntil(run: Ended): string {
  return daysAfterEnd(run, DRAFT_DAYS);
}

function daysAfterEnd({ ended_at }: Ended, days: number): string {
  const end = ended_at === null ? Date.now() : Date.parse(ended_at);
  return new Date(end + days * DAY_MS).toISOString();
}

/** The brief and the packages that a run wrote stay, with their history. */
export async function removeOldRuns({ db }: Backend): Promise<void> {
  const before = fromNow(-RECORD_DAYS * DAY_MS);
  const old = db.selectFrom("runs").select("job_id").where("ended_at", "<", before);
  await db.deleteFrom("jobs").where("id", "in", old).execute();
  await db.deleteFrom("runs").where("ended_at", "<", before).execute();
}

/** Call it while plans still name the connection: a run may hold what its intent's plan quoted. */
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
    // The step under way has the state as it was, and would store it again.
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
