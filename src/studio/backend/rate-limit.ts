import { counted } from "../../base/text/phrases.ts";
import { lock } from "../database/dialects.ts";
import { fromNow, newId, now } from "../database/values.ts";
import { type Backend, transact } from "./backend.ts";
import { Refusal } from "./refusal.ts";

/** At most `max` uses in any `minutes`. Uses are counted in the database, so all servers share them. */
export interface RateLimit {
  name: string;
  max: number;
  minutes: number;
  code: string;
  message: string;
}

/** Counts one use by `subject` and returns its id, or refuses with the time to wait. */
export function spend(backend: Backend, limit: RateLimit, subject: string): Promise<string> {
  const { max, minutes, code, message } = limit;
  const key = keyOf(limit, subject);
  return transact(backend, async ({ db }) => {
    await lock(db, key);
    const uses = await db
      .selectFrom("allowance_uses")
      .select("expires_at")
      .where("key", "=", key)
      .where("expires_at", ">", now())
      .orderBy("expires_at", "desc")
      .execute();
    const blocking = uses[max - 1];
    if (blocking) {
      const seconds = Math.max(1, Math.ceil((Date.parse(blocking.expires_at) - Date.now()) / 1000));
      const wait =
        seconds < 60 ? counted(seconds, "second") : counted(Math.ceil(seconds / 60), "minute");
      throw new Refusal("too_many", { code, message, hint: `Try again in ${wait}.` }, seconds);
    }
    const use = { id: newId(), key, expires_at: fromNow(minutes * 60_000) };
    await db.insertInto("allowance_uses").values(use).execute();
    return use.id;
  });
}

export async function refund({ db }: Backend, useId: string): Promise<void> {
  await db.deleteFrom("allowance_uses").where("id", "=", useId).execute();
}

export async function resetLimit(
  { db }: Backend,
  limit: RateLimit,
  subject: string,
): Promise<void> {
  await db.deleteFrom("allowance_uses").where("key", "=", keyOf(limit, subject)).execute();
}

function keyOf({ name }: RateLimit, subject: string): string {
  return `${name}:${subject}`;
}
