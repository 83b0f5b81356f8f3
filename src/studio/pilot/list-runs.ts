import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import { counted } from "../../base/text/phrases.ts";
import type { Backend } from "../backend/backend.ts";
import type { RunRow } from "../database/run-tables.ts";
import type { Tables } from "../database/tables.ts";
import { Problem } from "../schemas/fields.ts";
import type { ListedRun } from "../schemas/runs.ts";
import { RunState, STAGE_TITLES, stageOf } from "./state.ts";

const MAX_LISTED = 50;

type Filter = (where: ExpressionBuilder<Tables, "runs">) => Expression<SqlBool>;

/** Newest first. */
export async function listRuns(
  backend: Backend,
  filter: Filter,
  max = MAX_LISTED,
): Promise<ListedRun[]> {
  return (await readRuns(backend, filter, max)).map(({ listed }) => listed);
}

export async function readRuns(
  { db }: Backend,
  filter: Filter,
  max: number,
): Promise<{ listed: ListedRun; state: RunState }[]> {
  const rows = await db
    .selectFrom("runs")
    .where(filter)
    .innerJoin("intents", "intents.id", "intent_id")
    .innerJoin("users", "users.id", "started_by")
    .selectAll("runs")
    .select(["title", "name"])
    .select((row) => failedCodingRuns(row).as("failed_coding_runs"))
    .orderBy("runs.id", "desc")
    .limit(max)
    .execute();
  return rows.map((row) => {
    const { id, mode, status, created_at, ended_at } = row;
    const { requests, request_limit, input_tokens, cached_tokens, output_tokens } = row;
    const state = RunState.parse(JSON.parse(row.state));
    const { workstream } = state;
    const problem = row.problem === null ? null : Problem.parse(JSON.parse(row.problem));
    const listed = {
      id,
      intent: { id: row.intent_id, title: row.title },
      workstream: workstream && { id: workstream.id, title: workstream.title },
      mode,
      by_loop: row.by_loop === 1,
      status,
      summary: summaryOf(row, state, problem) + noteOnFailed(Number(row.failed_coding_runs)),
      problem,
      usage: { requests, request_limit, input_tokens, cached_tokens, output_tokens },
      started_by: { id: row.started_by, name: row.name },
      created_at,
      ended_at,
    };
    return { listed, state };
  });
}

/** How many of the run's dispatched packages have a latest coding run that failed. */
function failedCodingRuns(run: ExpressionBuilder<Tables, "runs">) {
  return run
    .selectFrom("run_packages")
    .innerJoin("packages", "packages.id", "run_packages.package_id")
    .innerJoin("jobs", (join) =>
      join.on("jobs.id", "=", (query) =>
        query
          .selectFrom("coding_runs")
          .select(({ fn }) => fn.max("coding_runs.id").as("id"))
          .whereRef("coding_runs.package_id", "=", "packages.id"),
      ),
    )
    .select(({ fn }) => fn.countAll().as("count"))
    .whereRef("run_packages.run_id", "=", "runs.id")
    .where("packages.state", "=", "dispatched")
    .where("jobs.status", "=", "failed");
}

function noteOnFailed(count: number): string {
  return count === 0 ? "" : ` ${counted(count, "coding run")} failed.`;
}

function summaryOf({ status }: RunRow, state: RunState, problem: Problem | null): string {
  const stage = stageOf(state);
  if (stage === undefined) {
    const [, , planning, items, , ...last] = state.ended;
    if (items?.status === "skipped") return `${items.detail} ${planning?.detail}`;
    const outcomes = last.filter((each) => each.status === "done").map(({ detail }) => detail);
    return outcomes.join(" ") || `Planned ${items?.detail}`;
  }
  if (status === "queued") return "Waiting for one of the studio's other runs to end.";
  if (status === "running") return `${state.doing}.`;
  const how = status === "failed" ? "Failed" : "Stopped";
  return `${how} at ${STAGE_TITLES[stage]}. ${problem?.message}`;
}
