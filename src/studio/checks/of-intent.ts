import { z } from "zod";
import type { Visibility } from "../../base/guard/stored/visibility.ts";
import { type Check, CheckRecord, withRejections } from "../../check/record.ts";
import type { Backend } from "../backend/backend.ts";

const Numbers = z.array(z.number());

export function resultIn({ record, rejected }: { record: string; rejected: string }): Check {
  return withRejections(CheckRecord.parse(JSON.parse(record)), Numbers.parse(JSON.parse(rejected)));
}

/** What all of an intent's finished checks found, or those of one repository. */
export async function resultsOfIntent(
  { db }: Backend,
  intentId: string,
  connectionId?: string,
): Promise<Check[]> {
  const rows = await db
    .selectFrom("checks")
    .select(["record", "rejected"])
    .where((where) =>
      where.and({ intent_id: intentId, ...(connectionId && { connection_id: connectionId }) }),
    )
    .execute();
  return rows.flatMap(({ record, rejected }) =>
    record === null ? [] : [resultIn({ record, rejected })],
  );
}

/** What may be shown today of an intent's stored work, which repeats what its checks have quoted. */
export async function visibilityOfIntent(backend: Backend, intentId: string): Promise<Visibility> {
  const { hide, allow } = backend.config.settings;
  return { rules: { hide, allow }, related: await resultsOfIntent(backend, intentId) };
}
