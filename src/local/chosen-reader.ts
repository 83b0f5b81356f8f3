import { chooseModel } from "../base/settings/model-choice.ts";
import type { Model } from "../model/model.ts";
import type { UserHome } from "./workspace.ts";

/** For a command that works without a model, and so loads one's code only if one is chosen. */
export async function chosenReader(
  { env, settings }: UserHome,
  named: string | false | undefined,
): Promise<{ model: Model; contextTokens: number } | undefined> {
  const choice = chooseModel(named, env, settings);
  if (!choice) return undefined;
  const [{ askingOnce }, { openModel }] = await Promise.all([
    import("../model/asking-once.ts"),
    import("../model/create-model.ts"),
  ]);
  return { model: askingOnce(openModel(choice)), contextTokens: settings.check_context_tokens };
}
