import { badInput } from "../errors.ts";
import { SANDBOX_CHOICES } from "./defaults.ts";
import type { Environment } from "./home.ts";
import { variable } from "./model-choice.ts";
import type { Settings } from "./settings.ts";

export function chooseSandbox(env: Environment, settings: Settings): Settings["sandbox"] {
  const named = variable(env, "GROUNDPLAN_SANDBOX") ?? settings.sandbox;
  const choice = SANDBOX_CHOICES.find((known) => known === named);
  if (choice) return choice;
  throw badInput(
    "bad_setting",
    "GROUNDPLAN_SANDBOX names no kind of sandbox.",
    `Set it to one of ${SANDBOX_CHOICES.join(", ")}, or unset it.`,
  );
}
