import { NOT_STARTED } from "../../base/programs/run-line.ts";
import type { Cause } from "../causes.ts";

/** The user's program gave no answer. The message is the end of its output, not yet redacted. */
export class ProgramFailure extends Error {
  readonly why: Cause;

  constructor(why: Cause, words: string) {
    super(words);
    this.why = why;
  }
}

const WHERE = "GROUNDPLAN_MODEL_COMMAND or the model_command setting";

export function causeOfExit(status: number | null, signal: string | null): Cause {
  if (status !== null && NOT_STARTED.has(status)) {
    return {
      code: "model_command_not_found",
      says: "could not be started",
      hint: `Check the command in ${WHERE}. It runs in an empty folder, so a script needs its full path.`,
    };
  }
  return {
    code: "model_command_failed",
    says: status === null ? `was ended by ${signal}` : `ended with status ${status}`,
    hint: `Run the command in ${WHERE} yourself, and see that it is signed in and knows its flags.`,
  };
}

export const ENDLESS: Cause = {
  code: "model_command_failed",
  says: "printed far more than any answer",
  hint: `Check that the command in ${WHERE} prints only the answer.`,
};
