import { createHash } from "node:crypto";
import { guardRecord } from "../../../base/guard/stored/record.ts";
import type { Controls } from "../../../base/progress.ts";
import type { Model, Usage } from "../../../model/model.ts";
import { type Author, type Backend, transact } from "../../backend/backend.ts";
import { visibilityOfIntent } from "../../checks/of-intent.ts";
import { newId, now } from "../../database/values.ts";
import type { PackageRow } from "../../database/work-tables.ts";
import { getIntent } from "../../intents/intents.ts";
import type { PackageReview } from "../../schemas/packages.ts";
import { Readiness } from "../../schemas/readiness.ts";
import { getDefinitions } from "../../settings/definitions.ts";
import { loadBrief } from "../brief.ts";
import { addHistory } from "../history.ts";
import { packageRow, workPackageOf } from "../rows.ts";
import { lockedPackage } from "../states.ts";
import { reviewPromptOf, PlannedWork, type UnderReview } from "./prompt.ts";
import { reviewReadiness } from "./reviewers.ts";

export interface Judgement {
  packageId: string;
  /** The version that was judged. Approving names it, so that a later edit is not approved unread. */
  version: number;
  digest: string;
  model: string;
  review: Readiness;
  usage: Usage;
}

/** Review and Readiness of one package: two requests, so never inside a transaction. Stores nothing. */
export async function judgePackage(
  backend: Backend,
  packageId: string,
  model: Model,
  controls: Controls,
): Promise<Judgement> {
  const row = await packageRow(backend, packageId);
  const subject = await underReview(backend, row);
  const visibility = await visibilityOfIntent(backend, row.intent_id);
  const shown = guardRecord(subject, (json) => PlannedWork.parse(json), visibility);
  const judged = await reviewReadiness(
    { ...shown, definitions: subject.definitions },
    model,
    controls,
  );
  return {
    ...judged,
    packageId,
    version: row.version,
    digest: digestOf(subject),
    model: model.name,
  };
}

export function storeJudgement(
  backend: Backend,
  { packageId, digest, model, review }: Judgement,
  author: Author,
): Promise<void> {
  return transact(backend, async (tx) => {
    const row = await lockedPackage(tx, packageId);
    await tx.db
      .insertInto("package_reviews")
      .values({
        id: newId(),
        package_id: packageId,
        digest,
        passed: Number(review.passed),
        model,
        user_id: author.userId,
        run_id: author.runId ?? null,
        created_at: now(),
        review: JSON.stringify(review),
      })
      .execute();
    await addHistory(tx, row, author, "reviewed", review.passed ? "ready" : "not ready");
  });
}

export async function latestReview(
  backend: Backend,
  row: PackageRow,
): Promise<PackageReview | null> {
  const latest = await backend.db
    .selectFrom("package_reviews")
    .innerJoin("users", "users.id", "user_id")
    .selectAll("package_reviews")
    .select("name")
    .where("package_id", "=", row.id)
    .orderBy("package_reviews.id", "desc")
    .limit(1)
    .executeTakeFirst();
  if (!latest) return null;
  const { model, run_id, created_at, user_id: id, name } = latest;
  return {
    ...Readiness.parse(JSON.parse(latest.review)),
    model,
    run_id,
    created_at,
    by: { id, name },
    out_of_date: latest.digest !== digestOf(await underReview(backend, row)),
  };
}

async function underReview(backend: Backend, row: PackageRow): Promise<UnderReview> {
  const others = await backend.db
    .selectFrom("packages")
    .select(["key as id", "title"])
    .where("intent_id", "=", row.intent_id)
    .where("key", "!=", row.key)
    .orderBy("packages.id")
    .execute();
  return {
    intent: await getIntent(backend, row.intent_id),
    brief: (await loadBrief(backend, row.intent_id)).brief,
    workPackage: workPackageOf({ ...row, approach: null }),
    others,
    definitions: await getDefinitions(backend, row.studio_id),
  };
}

/** Leaves out the other packages, so that adding one does not put every review out of date. */
function digestOf(subject: UnderReview): string {
  const shown = [reviewPromptOf({ ...subject, others: [] }), ...subject.definitions.ready];
  return createHash("sha256").update(shown.join("\0")).digest("hex");
}
