import { outsideFailure } from "../../base/errors.ts";
import { step } from "../../base/progress.ts";
import type { Backend } from "../backend/backend.ts";
import { assertActive, connectionRow } from "../connections/connections.ts";
import type { Handler, RunningJob } from "../jobs/running-job.ts";
import { Problem } from "../schemas/fields.ts";
import { assertTrusted } from "../settings/trust.ts";
import { undoneBefore } from "../work/dispatched.ts";
import { makeWork, openWork } from "./agent/change.ts";
import type { Attempt } from "./attempt.ts";
import { codingRunRow } from "./checkpoints.ts";
import { deliverWork } from "./deliver.ts";
import { reviewWork } from "./done-review.ts";
import { folderOf, removeFolder } from "./folders.ts";
import { openHandedBack } from "./handed-back.ts";
import { measureWork } from "./measure.ts";
import { Task } from "./task.ts";

/** Marking a package as done wakes those that wait for it, so this is only a safeguard. */
const LOOK_AGAIN_MS = { forPackages: 60_000, forRoom: 3000 };

/** The runs whose agents this process has going. Agents must leave places for other jobs. */
const atWork = new WeakMap<Backend, Set<RunningJob>>();

/** Agent, `verify`, done reviewer, push, pull request. Each is stored, and skipped if it has been. */
export async function runCoding(job: RunningJob): ReturnType<Handler> {
  const { backend, row } = job;
  await assertTrusted(backend, row.studio_id, "coding_runs");
  const run = await codingRunRow(backend, row.id);
  const connection = await connectionRow(backend, run.connection_id);
  assertActive(connection);
  const task = Task.parse(JSON.parse(run.task));
  const attempt = { job, run, task, connection, directory: folderOf(backend.config, row) };

  try {
    const isAgents = run.source === "agent";
    const wait = isAgents && run.head_commit === null ? await workOrWait(attempt) : undefined;
    if (wait) return wait;

    const work = await (isAgents ? openWork(attempt) : openHandedBack(attempt));
    if (run.measures === null) await measureWork(attempt, work);
    await assertAgentEndedWell(attempt);
    if (run.review === null) await reviewWork(attempt, work);
    if (isAgents) await deliverWork(attempt);
  } finally {
    await removeFolder(attempt.directory).catch(() => {});
  }
}

async function workOrWait(attempt: Attempt): ReturnType<Handler> {
  const { job, run } = attempt;
  const { backend } = job;
  const { agent } = backend.config;
  if ((await undoneBefore(backend, run.package_id)).length > 0)
    return { againInMs: LOOK_AGAIN_MS.forPackages };

  const others = atWork.get(backend) ?? new Set();
  if (!agent || others.size >= agent.atOnce) {
    step(job, "Waiting for an agent to be free");
    return { againInMs: LOOK_AGAIN_MS.forRoom };
  }
  atWork.set(backend, others.add(job));
  await makeWork(attempt, agent).finally(() => others.delete(job));
}

/** What a failed agent left is shown, but goes further only if a person resumes the run. */
async function assertAgentEndedWell({ job, run }: Attempt): Promise<void> {
  const { fault } = await codingRunRow(job.backend, run.id);
  if (fault === null) return;
  const { code, message, hint } = Problem.parse(JSON.parse(fault));
  throw outsideFailure(code, message, hint);
}
