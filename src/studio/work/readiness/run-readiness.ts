import { z } from "zod";
import { askingOnce } from "../../../model/asking-once.ts";
import { type Actor, type Backend, transact } from "../../backend/backend.ts";
import { type RateLimit, spend } from "../../backend/rate-limit.ts";
import type { PackageRow } from "../../database/work-tables.ts";
import { answersOf } from "../../jobs/answers.ts";
import { enqueue, getJob, UNFINISHED } from "../../jobs/jobs.ts";
import type { RunningJob } from "../../jobs/running-job.ts";
import type { Job } from "../../schemas/fields.ts";
import { requireModel } from "../../settings/model.ts";
import { lockedPackage } from "../states.ts";
import { judgePackage, storeJudgement } from "./judgements.ts";

const Input = z.object({ package_id: z.string() });

const PER_PERSON: RateLimit = {
  name: "readiness",
  max: 30,
  minutes: 10,
  code: "too_many_reviews",
  message: "You have had thirty packages reviewed in the last ten minutes.",
};

/** Starts Review and Readiness, or joins the one that is under way, and returns its job's id. */
export function startReadiness(backend: Backend, actor: Actor, packageId: string): Promise<string> {
  return transact(backend, async (tx) => {
    const row = await lockedPackage(tx, packageId);
    await requireModel(tx, actor.studioId);
    const latest = await reviewJobOf(tx, row);
    if (latest && UNFINISHED.includes(latest.status)) return latest.id;
    await spend(tx, PER_PERSON, actor.userId);
    return enqueue(tx, {
      kind: "readiness",
      studioId: actor.studioId,
      startedBy: actor.userId,
      intentId: row.intent_id,
      input: { package_id: packageId },
    });
  });
}

export async function runReadiness(job: RunningJob): Promise<void> {
  const { backend, row } = job;
  const { package_id } = Input.parse(JSON.parse(row.input));
  const model = askingOnce(await requireModel(backend, row.studio_id), answersOf(job));
  const judgement = await judgePackage(backend, package_id, model, job);
  await job.finish((tx) => storeJudgement(tx, judgement, { userId: row.started_by ?? "" }));
}

export async function reviewJobOf(backend: Backend, row: PackageRow): Promise<Job | undefined> {
  const latest = await backend.db
    .selectFrom("jobs")
    .select("id")
    .where("intent_id", "=", row.intent_id)
    .where("kind", "=", "readiness")
    .where("input", "=", JSON.stringify({ package_id: row.id }))
    .orderBy("id", "desc")
    .limit(1)
    .executeTakeFirst();
  return latest && getJob(backend, latest.id);
}
