import type { Backend } from "../backend/backend.ts";
import type { RunRow } from "../database/run-tables.ts";
import { DAY_MS, fromNow } from "../database/values.ts";

// How long a run's record and its unwritten draft are kept.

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
