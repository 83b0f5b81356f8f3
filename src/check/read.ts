import { quotedIntent } from "../base/guard/quoting.ts";
import { promptText } from "../base/text/prompt.ts";
import type { Question } from "../model/model.ts";
import { ModelReading, type Reading } from "./reading.ts";

/** The second request: what does this evidence show? */
export function readQuestion(intent: string, evidence: string): Question<Reading> {
  return {
    name: "reading",
    system: promptText("read", import.meta.url, { verdicts: verdictRules() }),
    prompt: ["# Intent", quotedIntent(intent), evidence].join("\n\n"),
    schema: ModelReading,
    explainsFields: true,
    maxOutputTokens: 4000,
  };
}

/** What each verdict means. An agent gets this much of the instructions with its evidence. */
export function verdictRules(): string {
  return promptText("verdicts", import.meta.url);
}
