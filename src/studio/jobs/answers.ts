import { z } from "zod";
import { CheckRecord } from "../../check/record.ts";
import type { AnswerStore } from "../../model/asking-once.ts";
import type { RunningJob } from "./running-job.ts";

const StoredAnswer = z.object({ value: z.unknown(), usage: CheckRecord.shape.usage });

/** Keeps a model's answers with the job, so that they outlast a crash. They are deleted when it ends. */
export function answersOf(job: RunningJob): AnswerStore {
  const job_id = job.row.id;
  return {
    async get(question) {
      const row = await job.backend.db
        .selectFrom("job_answers")
        .select("answer")
        .where((where) => where.and({ job_id, question }))
        .executeTakeFirst();
      return row && StoredAnswer.parse(JSON.parse(row.answer));
    },
    set: (question, answer) =>
      job.store(({ db }) =>
        db
          .insertInto("job_answers")
          .values({ job_id, question, answer: JSON.stringify(answer) })
          .onConflict((clash) => clash.doNothing())
          .execute(),
      ),
  };
}
