import { chooseModel, noModelChosen } from "../base/settings/model-choice.ts";
import { openModel } from "../model/create-model.ts";
import type { Model } from "../model/model.ts";
import type { UserHome } from "./workspace.ts";

/** The chosen model, for work that can't be done without one. See `noModelChosen` for the words. */
export function requiredModel(
  { env, settings }: UserHome,
  named: string | false | undefined,
  { work, otherwise }: { work: string; otherwise: string },
): Model {
  const choice = chooseModel(named, env, settings);
  if (!choice) throw noModelChosen(work, otherwise);
  return openModel(choice);
}
