import { CheckRecord } from "../../check/record.ts";
import type { Backend } from "../backend/backend.ts";
import type { LeftOut } from "../schemas/work.ts";
import { withoutFiles } from "../work/left-out.ts";
import { loadPlan, loadPoints, savePlan, savePoints } from "../work/rows.ts";

/** Keeps the plans, but removes the code that they quote. Call it before the connection's checks are deleted. */
export async function forgetQuotedCode(tx: Backend, connectionId: string): Promise<void> {
  const { db } = tx;
  const checked = db.selectFrom("checks").where("connection_id", "=", connectionId);
  const plans = await db
    .selectFrom("plans")
    .select("intent_id")
    .where((where) =>
      where.or([
        where("connection_id", "=", connectionId),
        where("intent_id", "in", checked.select("intent_id")),
      ]),
    )
    .execute();
  for (const { intent_id } of plans) {
    const plan = await loadPlan(tx, intent_id);
    const isItsOwn = plan.connection_id === connectionId;
    // A plan for another repository may still hold what an earlier check said of this one.
    const records = await checked.select("record").where("intent_id", "=", intent_id).execute();
    const claims = new Set(records.flatMap(claimsIn));
    const forget = (entry: LeftOut): LeftOut =>
      isItsOwn || claims.has(entry.claim) ? withoutFiles(entry) : entry;
    await savePlan(tx, intent_id, {
      ...plan,
      connection_id: isItsOwn ? null : plan.connection_id,
      left_out: plan.left_out.map(forget),
      planned_anyway: plan.planned_anyway.map(forget),
    });
    const points = await loadPoints(tx, intent_id);
    await savePoints(
      tx,
      intent_id,
      points.map((point) => ({ ...point, evidence: [] })),
    );
  }
}

function claimsIn({ record }: { record: string | null }): string[] {
  return record === null
    ? []
    : CheckRecord.parse(JSON.parse(record)).exists.map(({ claim }) => claim);
}
