import { createHash } from "node:crypto";
import type { Model, Usage } from "./model.ts";

interface Answer {
  value: unknown;
  usage: Usage;
}

/** Answers by a hash of the model's name and the prompt. A `Map` is one. */
export interface AnswerStore {
  get: (key: string) => Promise<Answer | undefined> | Answer | undefined;
  set: (key: string, answer: Answer) => unknown;
}

/** Wraps a model so that work that has to start over does not pay for the same question twice. */
export function askingOnce(model: Model, store: AnswerStore = new Map()): Model {
  return {
    ...model,
    async ask(question, controls) {
      const key = createHash("sha256")
        .update([model.name, question.system, question.prompt].join("\0"))
        .digest("hex");
      const earlier = await store.get(key);
      if (earlier) return { value: question.schema.parse(earlier.value), usage: earlier.usage };
      const answer = await model.ask(question, controls);
      await store.set(key, answer);
      return answer;
    },
  };
}
