import { type Guarded, guardRecord } from "../../base/guard/stored/record.ts";
import { withoutRejected } from "../../plan/rejections.ts";
import type { Backend } from "../backend/backend.ts";
import { resultsOfIntent, visibilityOfIntent } from "../checks/of-intent.ts";
import { chooseConnection, connectionRows } from "../connections/connections.ts";
import type { ConnectionRow } from "../database/tables.ts";
import type { PackageRow } from "../database/work-tables.ts";
import { getIntent } from "../intents/intents.ts";
import type { CodingPrompt } from "../schemas/coding.ts";
import { getDefinitions } from "../settings/definitions.ts";
import { connectionOfIntent } from "../work/connection.ts";
import { packageRow, workPackageOf } from "../work/rows.ts";
import { branchFor, promptFor, Task } from "./task.ts";

/** The repository of the package's last coding run, else of its approach, else of its intent. */
export async function defaultConnection(
  backend: Backend,
  row: PackageRow,
): Promise<ConnectionRow | undefined> {
  const last = await backend.db
    .selectFrom("coding_runs")
    .select("connection_id")
    .where("package_id", "=", row.id)
    .orderBy("id", "desc")
    .limit(1)
    .executeTakeFirst();
  const wanted = last?.connection_id ?? row.approach_connection_id;
  const all = await connectionRows(backend, row.studio_id);
  const known = all.find(({ id, archived }) => id === wanted && !archived);
  return known ?? connectionOfIntent(backend, row.studio_id, row.intent_id);
}

export async function connectionFor(
  backend: Backend,
  row: PackageRow,
  named: string | undefined,
): Promise<ConnectionRow> {
  const id = named ?? (await defaultConnection(backend, row))?.id;
  return chooseConnection(backend, row.studio_id, id);
}

export async function taskFor(
  backend: Backend,
  row: PackageRow,
  connection: ConnectionRow | undefined,
): Promise<Task> {
  const applies = approachIn(row, connection) === "quoted";
  return {
    format: 1,
    intent: (await getIntent(backend, row.intent_id)).title,
    package: workPackageOf(applies ? row : { ...row, approach: null }),
    definition_of_done: (await getDefinitions(backend, row.studio_id)).done,
  };
}

/** A task as an agent may be given it now, which may be long after it was stored. */
export async function guardTask(
  backend: Backend,
  task: Task,
  intentId: string,
): Promise<Guarded<Task>> {
  const workPackage = withoutRejected(task.package, await resultsOfIntent(backend, intentId));
  const visibility = await visibilityOfIntent(backend, intentId);
  const guarded = guardRecord(
    { ...task, package: workPackage },
    (json) => Task.parse(json),
    visibility,
  );
  // The team wrote these for every agent to read, and one may well say what not to touch.
  return { ...guarded, definition_of_done: task.definition_of_done };
}

/** Works with no repository connected too, and then leaves out the approach. */
export async function getPrompt(
  backend: Backend,
  packageId: string,
  named: string | undefined,
): Promise<CodingPrompt> {
  const row = await packageRow(backend, packageId);
  const connection = await (named === undefined
    ? defaultConnection(backend, row)
    : connectionFor(backend, row, named));
  const task = await guardTask(backend, await taskFor(backend, row, connection), row.intent_id);
  return {
    text: promptFor(task),
    branch: branchFor({ ...row, title: task.package.title }),
    approach: approachIn(row, connection),
  };
}

/** An approach names files, which mean nothing, or something else, in another repository. */
function approachIn(
  row: PackageRow,
  connection: ConnectionRow | undefined,
): CodingPrompt["approach"] {
  if (row.approach === null) return "none";
  if (!connection || row.approach_connection_id !== connection.id) return "other_repository";
  return row.approach_generation === connection.generation ? "quoted" : "repointed";
}
