import { z } from "zod";
import { badInput } from "../../base/errors.ts";
import { redact } from "../../base/guard/redact.ts";
import { isTooDeep } from "../../base/text/nesting.ts";
import type { Briefing } from "../../check/briefing.ts";
import { formOf } from "../../model/form.ts";
import { parseJson } from "../../model/json.ts";
import type { Answer } from "./answer.ts";
import { type Assignment, reviewQuestion } from "./question.ts";

/** A review that a coding agent submits. It gets the same prompt and the same validation as a model. */

const PROBLEMS_SHOWN = 10;

export function briefingFor(assignment: Assignment): Briefing {
  const { system, prompt, schema } = reviewQuestion(assignment, { mayLookUp: false });
  return { instructions: system, form: formOf(schema), text: prompt };
}

/** Takes the object or its JSON. */
export function parseAnswer(given: unknown, assignment: Assignment): Answer {
  const { schema } = reviewQuestion(assignment, { mayLookUp: false });
  const value = typeof given === "string" ? parseJson(given) : given;
  const parsed = schema.safeParse(isTooDeep(value) ? undefined : value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, PROBLEMS_SHOWN)
    .map(({ path, message }) => [z.core.toDotPath(path), message].filter(Boolean).join(": "));
  throw badInput(
    "review_invalid",
    redact(`The review is not valid, and nothing was stored. ${problems.join("; ")}`),
    "Hand in a JSON object in the form that came with the evidence. A block with nothing to say may be empty.",
  );
}
