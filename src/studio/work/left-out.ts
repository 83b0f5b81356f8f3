import { basename } from "node:path/posix";
import { CheckRecord } from "../../check/record.ts";
import type { LeftOut as Claim } from "../../plan/schema.ts";
import type { Backend } from "../backend/backend.ts";
import type { LeftOut } from "../schemas/work.ts";
import { loadPlan, loadPoints, savePlan, savePoints } from "./rows.ts";

/** What reads as a path, or as a file's name. "And/or" and "e.g." do not. */
const FILE_NAME = new RegExp(
  [
    /`[^`\s]*\/[^`\s]*`/, // `src/tax`
    /`?(?:[\w@.-]+\/)*[\w@-]*\.(?:[a-z]\w{1,9}|(?<=\w\w\.)[chmr])\b(?::[\d-]+)?`?/, // rates.ts, .env, tax.c
    /`?(?:[\w@.-]+\/)*\b(?:Docker|Container|Make|Gem|Rake|Proc|Caddy|Jenkins|Vagrant|Just)file\b`?/,
    /(?<![\w/:])[\w@.-]+(?:\/[\w@-]+){2,}\/?/, // src/bin/serve
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

export function asLeftOut({ number, claim, citations }: Claim): LeftOut {
  return { number, claim, citations, files: new Set(citations.map(({ path }) => path)).size };
}

/** Its sentence and its number of files, with no citation and no file name. */
export function withoutFiles(entry: LeftOut): LeftOut {
  const names = entry.citations
    .flatMap(({ path }) => [path, basename(path)])
    .flatMap((name) => [`\`${name}\``, name])
    .toSorted((a, b) => b.length - a.length);
  const claim = names
    .reduce((said, name) => said.replaceAll(name, "[a file]"), entry.claim)
    .replaceAll(FILE_NAME, "[a file]");
  return { ...entry, claim, citations: [] };
}

/** Plans outlast their repository, but the code that they quote does not. Call it before its checks go. */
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
