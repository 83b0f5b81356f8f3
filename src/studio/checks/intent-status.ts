import { sql } from "kysely";
import { CheckRecord } from "../../check/record.ts";
import type { Database } from "../database/database.ts";
import { UNFINISHED } from "../jobs/jobs.ts";
import type { ListedIntent } from "../schemas/intents.ts";
import { staleness } from "./staleness.ts";

type Marks = Pick<ListedIntent, "verdict" | "checking" | "out_of_date">;

const Read = CheckRecord.pick({ branch: true });

/** How each intent's checks stand, in one query that reads a record only if its branch is in doubt. */
export async function withMarks<Listed extends { id: string; version: number }>(
  db: Database,
  intents: Listed[],
): Promise<(Listed & Marks)[]> {
  const ids = intents.map(({ id }) => id);
  const checks = ids.length > 0 ? await checksOf(db, ids) : [];
  return intents.map((intent) => {
    const own = checks.filter(({ intent_id }) => intent_id === intent.id);
    const checking = own.some(({ status }) => UNFINISHED.includes(status));
    const latest = own.find(({ verdict }) => verdict !== null);
    if (!latest) return { ...intent, checking, verdict: null, out_of_date: false };

    const { verdict, record, created_at } = latest;
    const { branch } = record === null ? latest : Read.parse(JSON.parse(record));
    const reasons = staleness(
      { ...latest, intent_version_now: intent.version },
      { branch, created_at },
    );
    return { ...intent, checking, verdict, out_of_date: reasons.length > 0 };
  });
}

function checksOf(db: Database, intentIds: string[]) {
  const recordIfMoved = sql<string | null>`
    case when connections.branch is distinct from checks.branch then record end`;
  return db
    .selectFrom("checks")
    .innerJoin("jobs", "jobs.id", "checks.id")
    .innerJoin("connections", "connections.id", "checks.connection_id")
    .select(["checks.intent_id", "intent_version", "checks.branch", "verdict"])
    .select(["status", "jobs.created_at", recordIfMoved.as("record")])
    .select(["name", "connections.kind", "archived", "connections.branch as branch_now"])
    .where("checks.intent_id", "in", intentIds)
    .orderBy("checks.id", "desc")
    .execute();
}
