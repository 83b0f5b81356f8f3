import { outsideFailure } from "../../base/errors.ts";
import { step } from "../../base/progress.ts";
import type { Backend } from "../backend/backend.ts";
import { assertActive, connectionRow } from "../connections/connections.ts";
import type { Handler, RunningJob } from "../jobs/running-job.ts";
import { Problem } from "../schemas/fields.ts";
import { assertTrusted } from "../settings/trust.ts";
import { unfinishedDependencies } from "../work/dispatched.ts";
import { makeChange, openChange } from "./agent/change.ts";
import type { Attempt } from "./attempt.ts";
import { codingRunRow } from "./checkpoints.ts";
import { deliverChange } from "./deliver.ts";
import { reviewChange } from "./done-review.ts";
import { folderOf, removeFolder } from "./folders.ts";
import { openHandedBack } from "./handed-back.ts";
import { measureChange } from "./measure.ts";
import { Task } from "./task.ts";

/** Marking a package as done wakes those that wait for it, so this is only a safeguard. */
const RETRY_MS = { forPackages: 60_000, forFreeAgent: 3000 };

/** The jobs whose agents are running in this process. They are limited, to leave slots for other jobs. */
const runningAgents = new WeakMap<Backend, Set<RunningJob>>();

/** The steps are: agent, `verify`, done reviewer, push, pull request. A retry skips those that are stored. */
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
    const wait = isAgents && run.head_commit === null ? await runAgentOrWait(attempt) : undefined;
    if (wait) return wait;

    const change = await (isAgents ? openChange(attempt) : openHandedBack(attempt));
    if (run.measures === null) await measureChange(attempt, change);
    await assertAgentEndedWell(attempt);
    if (run.review === null) await reviewChange(attempt, change);
    if (isAgents) await deliverChange(attempt);
  } finally {
    await removeFolder(attempt.directory).catch(() => {});
  }
}

async function runAgentOrWait(attempt: Attempt): ReturnType<Handler> {
  const { job, run } = attempt;
  const { backend } = job;
  const { agent } = backend.config;
  if ((await unfinishedDependencies(backend, run.package_id)).length > 0)
    return { againInMs: RETRY_MS.forPackages };

  const others = runningAgents.get(backend) ?? new Set();
  if (!agent || others.size >= agent.atOnce) {
    step(job, "Waiting for an agent to be free");
    return { againInMs: RETRY_MS.forFreeAgent };
  }
  runningAgents.set(backend, others.add(job));
  await makeChange(attempt, agent).finally(() => others.delete(job));
}

/** What a failed agent left is shown, but goes further only if a person resumes the run. */
async function assertAgentEndedWell({ job, run }: Attempt): Promise<void> {
  const { fault } = await codingRunRow(job.backend, run.id);
  if (fault === null) return;
  const { code, message, hint } = Problem.parse(JSON.parse(fault));
  throw outsideFailure(code, message, hint);
}
