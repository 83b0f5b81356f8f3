import type { InferResult } from "kysely";
import { z } from "zod";
import { CheckRecord, withRejections } from "../../check/record.ts";
import type { Citation } from "../../code/citations/citation.ts";
import { type Actor, type Backend, lockStudio, transact } from "../backend/backend.ts";
import { found } from "../backend/refusal.ts";
import { hostLink } from "../connections/links.ts";
import type { Database } from "../database/tables.ts";
import { progressOf } from "../jobs/jobs.ts";
import type { Check } from "../schemas/checks.ts";
import { staleness } from "./staleness.ts";

const Numbers = z.array(z.number());
const MAX_LISTED = 20;

export async function getCheck({ db }: Backend, id: string): Promise<Check> {
  return checkIn(found(await checksQuery(db).where("checks.id", "=", id).executeTakeFirst()));
}

/** The intent's latest, newest first. */
export async function listChecks(
  { db }: Backend,
  intentId: string,
  { doneOnly = false, most = MAX_LISTED } = {},
): Promise<Check[]> {
  const rows = await checksQuery(db)
    .where("checks.intent_id", "=", intentId)
    .$if(doneOnly, (query) => query.where("verdict", "is not", null))
    .orderBy("checks.id", "desc")
    .limit(most)
    .execute();
  return rows.map(checkIn);
}

/** Takes a claim out of `exists` for everything that reads this check, or puts it back. */
export function setClaimRejected(
  backend: Backend,
  { studioId }: Pick<Actor, "studioId">,
  claim: { checkId: string; number: number },
  isRejected: boolean,
): Promise<Check> {
  return transact(backend, async (tx) => {
    await lockStudio(tx, studioId);
    const result = found((await getCheck(tx, claim.checkId)).result ?? undefined);
    const claims = [...result.exists, ...result.rejected];
    found(claims.find(({ number }) => number === claim.number));
    const others = result.rejected.map(({ number }) => number).filter((n) => n !== claim.number);
    const update = tx.db.updateTable("checks").where("id", "=", claim.checkId);
    await update
      .set({ rejected: JSON.stringify(isRejected ? [...others, claim.number] : others) })
      .execute();
    const check = await getCheck(tx, claim.checkId);
    await update.set({ verdict: check.result?.verdict }).execute();
    return check;
  });
}

/** Every file that a check names and that was there. */
export function pathsOf(record: CheckRecord): string[] {
  const touched = record.touches.filter(({ action, problem }) => action !== "create" && !problem);
  const named = [...citationsOf(record), ...touched].map(({ path }) => path);
  return [...new Set([...record.files_read, ...named])];
}

function citationsOf({ exists, leads }: CheckRecord): Citation[] {
  return [...exists.flatMap(({ citations }) => citations), ...leads];
}

function checksQuery(db: Database) {
  return db
    .selectFrom("checks")
    .innerJoin("jobs", "jobs.id", "checks.id")
    .innerJoin("intents", "intents.id", "checks.intent_id")
    .innerJoin("connections", "connections.id", "checks.connection_id")
    .innerJoin("users", "users.id", "checks.asked_by")
    .selectAll("checks")
    .select(["status", "steps", "error", "jobs.created_at", "finished_at"])
    .select(["connections.name", "connections.kind", "address", "host", "archived"])
    .select(["connections.branch as branch_now", "intents.version as intent_version_now"])
    .select("users.name as asker");
}

type Row = InferResult<ReturnType<typeof checksQuery>>[number];

function checkIn(row: Row): Check {
  const record = row.record === null ? null : CheckRecord.parse(JSON.parse(row.record));
  const result = record && withRejections(record, Numbers.parse(JSON.parse(row.rejected)));
  return {
    ...progressOf(row),
    id: row.id,
    intent_id: row.intent_id,
    connection: { id: row.connection_id, name: row.name, address: row.address },
    asked_by: { id: row.asked_by, name: row.asker },
    result,
    out_of_date: result ? staleness(row, result) : [],
    ...linksOf(row, record),
  };
}

function linksOf(row: Row, record: CheckRecord | null): Pick<Check, "links" | "citation_links"> {
  if (!record) return { links: {}, citation_links: {} };
  const entry = (key: string, place: Parameters<typeof hostLink>[2]): [string, string][] => {
    const link = hostLink(row, record.commit, place);
    return link === null ? [] : [[key, link]];
  };
  return {
    links: Object.fromEntries(pathsOf(record).flatMap((path) => entry(path, { path }))),
    citation_links: Object.fromEntries(
      citationsOf(record).flatMap((at) => entry(`${at.path}:${at.start}-${at.end}`, at)),
    ),
  };
}
