import { badInput } from "../errors.ts";
import { redact } from "../guard/redact.ts";
import { withoutCredentials } from "./address.ts";
import { providerOf } from "./model-choice.ts";
import { READY_COMMANDS } from "./ready-commands.ts";
import { type SavedSettings, SETTING_KEYS, type SettingKey } from "./schema.ts";
import { type SettingChanges, withDefaults } from "./settings.ts";

const KEYS_STAY_OUT = "Keys are never saved. Set GROUNDPLAN_API_KEY in the environment.";

export function settingKey(name: string): SettingKey {
  const key = SETTING_KEYS.find((known) => known === name.toLowerCase().replaceAll("-", "_"));
  if (key) return key;
  throw badInput(
    "unknown_setting",
    `There is no setting called ${name}.`,
    /key/i.test(name) ? KEYS_STAY_OUT : `The settings are: ${SETTING_KEYS.join(", ")}.`,
  );
}

/** Gives words from a command line the type that `key` takes. Saving validates the rest. */
export function valueFromWords(key: SettingKey, words: string[]): number | string {
  const [word, ...extra] = words;
  if (word === undefined || extra.length > 0) {
    throw badInput("bad_setting", `${key} takes one value.`, "Nothing was saved.");
  }
  if (key === "base_url" && withoutCredentials(word) !== word) {
    throw badInput(
      "bad_setting",
      "That address holds credentials, which are never saved.",
      "Put it in GROUNDPLAN_BASE_URL, or the key alone in GROUNDPLAN_API_KEY.",
    );
  }
  if (key === "model_command" && redact(word) !== word) {
    throw badInput(
      "bad_setting",
      "That command holds a secret, which is never saved.",
      "Put the secret in the environment, which the command inherits.",
    );
  }
  return typeof withDefaults({})[key] === "number" ? Number(word) : word.trim();
}

/** Changing the provider clears its saved address, which would otherwise be sent the new provider's key. */
export function changesFor(saved: SavedSettings, key: SettingKey, value: unknown): SettingChanges {
  const provider = typeof value === "string" ? providerOf(value) : undefined;
  const leavesProvider = key === "model" && saved.model && providerOf(saved.model) !== provider;
  return {
    [key]: value,
    ...(leavesProvider && { base_url: undefined }),
    ...(key === "model" && commandFor(saved, String(value))),
  };
}

/** A built-in command is set and cleared with its model. The user's own command is left alone. */
function commandFor({ model_command }: SavedSettings, model: string): SettingChanges {
  const isOwn =
    model_command !== undefined && ![...READY_COMMANDS.values()].includes(model_command);
  const ready = READY_COMMANDS.get(model);
  return isOwn || ready === model_command ? {} : { model_command: ready };
}
