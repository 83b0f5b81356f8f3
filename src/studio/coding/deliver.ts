import { badInput, GroundplanError } from "../../base/errors.ts";
import { step } from "../../base/progress.ts";
import type { Backend } from "../backend/backend.ts";
import { connectionRow } from "../connections/connections.ts";
import { hostedRepository } from "../connections/open.ts";
import type { CodingRunRow } from "../database/coding-tables.ts";
import { PullRequest } from "../schemas/coding.ts";
import { type Attempt, openAt } from "./attempt.ts";
import { checkpoint, codingRunRow, storedFile } from "./checkpoints.ts";
import { describeChange } from "./description.ts";
import { addBranch } from "./git/pack.ts";
import { pushBranch } from "./git/push.ts";
import { openPullRequest } from "./pull-requests/open.ts";

/** Pushes the branch and opens its one draft. Both are safe to repeat, as a crash may come before either is recorded. */
export async function deliverChange(begun: Attempt): Promise<void> {
  const { job, task } = begun;
  const { backend } = job;
  // The agent took a while, and an owner may have changed their mind.
  const connection = await connectionRow(backend, begun.connection.id);
  const run = await codingRunRow(backend, begun.run.id);
  if (!connection.allow_writing || connection.archived) return;

  if (run.push !== "done") {
    await checkpoint(job, { push: "begun" });
    await pushOverEarlierRun({ ...begun, run, connection });
    await checkpoint(job, { push: "done" });
  }
  if (connection.kind === "folder" || run.pull_request !== null) return;

  const { number, url } = await openPullRequest(
    hostedRepository(backend.config, connection),
    {
      branch: run.branch,
      base: baseBranchOf(run),
      title: task.package.title,
      text: describeChange(task, run),
      earlier: run.push === "done" ? await earlierDrafts(backend, run) : undefined,
    },
    job,
  );
  await checkpoint(job, { pull_request: JSON.stringify({ number, url }) });
}

async function earlierDrafts({ db }: Backend, run: CodingRunRow): Promise<number[]> {
  const rows = await db
    .selectFrom("coding_runs")
    .select("pull_request")
    .where((where) => where.and({ package_id: run.package_id, connection_id: run.connection_id }))
    .execute();
  return rows.flatMap(({ pull_request }) =>
    pull_request === null ? [] : PullRequest.parse(JSON.parse(pull_request)).number,
  );
}

/** A branch is replaced only while it stands at a commit that an earlier run put there. */
async function pushOverEarlierRun(attempt: Attempt): Promise<void> {
  const { job, run } = attempt;
  const earlier = await job.backend.db
    .selectFrom("coding_runs")
    .select("head_commit")
    .where((where) => where.and({ package_id: run.package_id, connection_id: run.connection_id }))
    .where("id", "!=", run.id)
    .where("push", "is not", null)
    .orderBy("id", "desc")
    .execute();
  for (const { head_commit } of earlier) {
    try {
      return await push(attempt, head_commit ?? undefined);
    } catch (error) {
      if (!(error instanceof GroundplanError && error.code === "branch_taken")) throw error;
    }
  }
  return push(attempt, undefined);
}

async function push(attempt: Attempt, replaces: string | undefined): Promise<void> {
  const { job, run, connection, directory } = attempt;
  const target = { directory, branch: run.branch, replaces };
  if (connection.kind === "hosted")
    return pushBranch(hostedRepository(job.backend.config, connection), target, job);

  step(job, `Adding ${run.branch} to ${connection.name}`);
  const { snapshot } = await openAt(attempt, run.base_commit);
  const pack = await storedFile(job.backend, run.id, "pack");
  return addBranch(snapshot, { ...target, commit: run.head_commit ?? "", pack }, job.signal);
}

function baseBranchOf({ base_branch }: CodingRunRow): string {
  if (base_branch !== null) return base_branch;
  throw badInput(
    "no_base_branch",
    "The branch is pushed, but the connection names a tag or a commit, which takes no pull request.",
    "Open one by hand from the branch.",
  );
}
