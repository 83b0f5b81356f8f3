import { createHash } from "node:crypto";
import { z } from "zod";
import { CheckRecord } from "../../check/record.ts";
import type { Model } from "../../model/model.ts";
import type { RunningJob } from "./running-job.ts";

const StoredAnswer = z.object({ value: z.unknown(), usage: CheckRecord.shape.usage });

/** The same model, but a job that starts over does not pay again for an answer that it had. */
export function remembering(model: Model, job: RunningJob): Model {
  return {
    ...model,
    async ask(question, controls) {
      const key = {
        job_id: job.row.id,
        question: createHash("sha256")
          .update([model.name, question.system, question.prompt].join("\0"))
          .digest("hex"),
      };
      const earlier = await job.backend.db
        .selectFrom("job_answers")
        .select("answer")
        .where((where) => where.and(key))
        .executeTakeFirst();
      if (earlier) {
        const { value, usage } = StoredAnswer.parse(JSON.parse(earlier.answer));
        return { value: question.schema.parse(value), usage };
      }

      const answer = await model.ask(question, controls);
      await job.store(({ db }) =>
        db
          .insertInto("job_answers")
          .values({ ...key, answer: JSON.stringify(answer) })
          .onConflict((clash) => clash.doNothing())
          .execute(),
      );
      return answer;
    },
  };
}
