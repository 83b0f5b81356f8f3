import { badInput } from "../../base/errors.ts";
import { type Author, type Backend, transact } from "../backend/backend.ts";
import { conflict } from "../backend/refusal.ts";
import type { PackageRow } from "../database/work-tables.ts";
import { enqueue, UNFINISHED } from "../jobs/jobs.ts";
import type { CodingRunInput, DispatchInput } from "../schemas/coding.ts";
import { assertTrusted } from "../settings/trust.ts";
import { lockedPackage, movePackage } from "../work/states.ts";
import { assertBranchName } from "./git/copy-commit.ts";
import { connectionFor, guardTask, taskFor } from "./prepare-task.ts";
import { branchFor } from "./task.ts";

/**
 * Dispatches an approved package, and starts the operator's agent if there is one. A package that
 * has been dispatched is left alone. A refusal comes before any write, so the caller's transaction
 * can go on. With `author.runId`, the done reviewer's requests count against that run.
 */
export function dispatchPackage(
  backend: Backend,
  packageId: string,
  author: Author,
  { connection_id, version }: DispatchInput = {},
): Promise<void> {
  return transact(backend, async (tx) => {
    const row = await lockedPackage(tx, packageId);
    if (row.state === "dispatched" || row.state === "done") return;
    await assertTrusted(tx, row.studio_id, "coding_runs");
    const connection = tx.config.agent && (await connectionFor(tx, row, connection_id));
    const note = connection && `To the coding agent, in ${connection.name}`;
    await movePackage(tx, packageId, { state: "dispatched", version, note }, author);
    if (connection) await addCodingRun(tx, row, author, { connection_id: connection.id });
  });
}

/** Another coding run for a dispatched package: the agent afresh, or a branch that is handed back. */
export async function startCodingRun(
  backend: Backend,
  packageId: string,
  author: Author,
  input: CodingRunInput,
): Promise<string> {
  if (input.branch !== undefined) await assertBranchName(input.branch);
  else if (!backend.config.agent)
    throw badInput(
      "no_agent",
      "This Studio has no coding agent.",
      "Give the prompt to your own, and hand its branch back.",
    );
  return transact(backend, async (tx) => {
    const row = await lockedPackage(tx, packageId);
    await assertMayRun(tx, row);
    return addCodingRun(tx, row, author, input);
  });
}

/** Call it under the studio's lock. */
export async function assertMayRun(tx: Backend, row: PackageRow): Promise<void> {
  await assertTrusted(tx, row.studio_id, "coding_runs");
  if (row.state !== "dispatched")
    throw conflict(
      "not_dispatched",
      `${row.key} is ${row.state === "done" ? "done" : "not dispatched"}.`,
      "Only a dispatched package has coding runs.",
    );
  const underWay = await tx.db
    .selectFrom("coding_runs")
    .innerJoin("jobs", "jobs.id", "coding_runs.id")
    .select("jobs.id")
    .where("package_id", "=", row.id)
    .where("status", "in", UNFINISHED)
    .executeTakeFirst();
  if (underWay)
    throw conflict(
      "coding_under_way",
      `${row.key} already has a coding run under way.`,
      "Wait for it, or cancel it.",
    );
}

async function addCodingRun(
  tx: Backend,
  row: PackageRow,
  { userId, runId }: Author,
  { connection_id, branch }: CodingRunInput,
): Promise<string> {
  const connection = await connectionFor(tx, row, connection_id);
  const earlier = await tx.db
    .selectFrom("coding_runs")
    .select("branch")
    .where((where) => where.and({ package_id: row.id, source: "agent" }))
    .executeTakeFirst();
  const id = await enqueue(tx, {
    kind: "coding",
    studioId: row.studio_id,
    startedBy: userId,
    intentId: row.intent_id,
    connectionId: connection.id,
  });
  const task = await taskFor(tx, row, connection);
  const { title } = (await guardTask(tx, task, row.intent_id)).package;
  await tx.db
    .insertInto("coding_runs")
    .values({
      id,
      studio_id: row.studio_id,
      package_id: row.id,
      connection_id: connection.id,
      run_id: runId ?? null,
      source: branch === undefined ? "agent" : "branch",
      // A package's runs share a branch, and so a pull request, even if it is renamed.
      branch: branch ?? earlier?.branch ?? branchFor({ ...row, title }),
      task: JSON.stringify(task),
      agent_starts: 0,
      has_patch: 0,
    })
    .execute();
  return id;
}
