import type { Backend } from "../backend/backend.ts";
import type { LoopRow } from "../database/run-tables.ts";
import { DAY_MS, now } from "../database/values.ts";

const DEFAULT_DAILY_LIMIT = 300;

/** The Autonomous loop's settings, with today's count. */
export async function loopRow({ db }: Backend, studio_id: string): Promise<LoopRow> {
  const day = now().slice(0, "YYYY-MM-DD".length);
  const row = await db
    .selectFrom("loops")
    .selectAll()
    .where("studio_id", "=", studio_id)
    .executeTakeFirst();
  if (!row) return { studio_id, enabled: 0, daily_limit: DEFAULT_DAILY_LIMIT, day, requests: 0 };
  return row.day === day ? row : { ...row, day, requests: 0 };
}

export async function saveLoop({ db }: Backend, row: LoopRow): Promise<void> {
  await db
    .insertInto("loops")
    .values(row)
    .onConflict((clash) => clash.column("studio_id").doUpdateSet(row))
    .execute();
}

/** The next midnight, UTC, in milliseconds. */
export function nextDay(): number {
  return (Math.floor(Date.now() / DAY_MS) + 1) * DAY_MS;
}
