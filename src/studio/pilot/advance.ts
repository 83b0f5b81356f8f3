import { z } from "zod";
import { GroundplanError } from "../../base/errors.ts";
import { counted } from "../../base/text/phrases.ts";
import { askingOnce } from "../../model/asking-once.ts";
import { problemOf } from "../backend/problem.ts";
import type { RunRow } from "../database/run-tables.ts";
import { answersOf } from "../jobs/answers.ts";
import { endJob } from "../jobs/leases.ts";
import type { Handler, RunningJob } from "../jobs/running-job.ts";
import { nextDay } from "../run-limits/daily-limit.ts";
import { metered, NoRequestLeft } from "../run-limits/requests.ts";
import { changeRun, runRow } from "../run-limits/run-rows.ts";
import type { StageName } from "../schemas/runs.ts";
import { requireModel } from "../settings/model.ts";
import { endRun } from "./scheduler.ts";
import { approval } from "./stages/approval.ts";
import { check } from "./stages/check.ts";
import { dispatch } from "./stages/dispatch.ts";
import { brief, items } from "./stages/generate.ts";
import { planning } from "./stages/planning.ts";
import { review } from "./stages/review.ts";
import { withNote, RunState, stageOf } from "./state.ts";
import type { StageStep, StepContext } from "./step.ts";

const STAGES: Record<StageName, StageStep> = {
  check,
  brief,
  planning,
  items,
  review,
  approval,
  dispatch,
};

const Input = z.object({ run_id: z.string() });

/**
 * Runs one step of a run, and then requeues its job. A step reads the stored state, asks
 * the model if it must, and stores its outcome together with the next state. So a crash loses only
 * the request that was in flight, and nothing is written twice.
 */
export const advanceRun: Handler = async (job) => {
  const run = await runRow(job.backend, Input.parse(JSON.parse(job.row.input)).run_id);
  const context = contextOf(job, run);
  const stage = stageOf(context.state);
  try {
    return stage && ((await STAGES[stage](context)) ?? { againInMs: 0 });
  } catch (error) {
    job.signal.throwIfAborted();
    if (error instanceof NoRequestLeft && error.limit === "day") return waitForTomorrow(context);
    if (error instanceof NoRequestLeft) return stopAtLimit(job, run);
    if (!(error instanceof GroundplanError)) throw error;
    return job.store((tx) => endRun(tx, run, "failed", problemOf(error)));
  }
};

function contextOf(job: RunningJob, run: RunRow): StepContext {
  const { backend, signal } = job;
  const notices: string[] = [];
  const model: StepContext["model"] = async () =>
    metered(await requireModel(backend, run.studio_id), job, run.id);
  return {
    backend,
    signal,
    onProgress: ({ kind, message }) => {
      if (kind === "notice") notices.push(message);
    },
    run,
    state: RunState.parse(JSON.parse(run.state)),
    author: { userId: run.started_by, runId: run.id },
    model,
    modelAskingOnce: async () => askingOnce(await model(), answersOf(job)),
    save: (write) =>
      job.store(async (tx) => {
        const state = notices.reduce(withNote, await write(tx));
        await changeRun(tx, run.id, { state: JSON.stringify(state) });
        if (stageOf(state)) return;
        await endJob(tx, job.row, null);
        await endRun(tx, run, "done", null);
      }),
  };
}

async function waitForTomorrow({ state, save }: StepContext): Promise<{ againInMs: number }> {
  await save(() => ({ ...state, doing: "Waiting for midnight UTC, at the loop's daily limit" }));
  return { againInMs: nextDay() - Date.now() };
}

function stopAtLimit(job: RunningJob, run: RunRow): Promise<void> {
  return job.store((tx) =>
    endRun(tx, run, "stopped", {
      code: "request_limit",
      message: `It needs more than its limit of ${counted(run.request_limit, "request")}.`,
      hint: "Resume it with a higher limit. It goes on from where it stands.",
    }),
  );
}
