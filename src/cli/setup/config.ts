import { redact } from "../../base/guard/redact.ts";
import { withoutCredentials } from "../../base/settings/address.ts";
import { changesFor, settingKey, valueFromWords } from "../../base/settings/changes.ts";
import { editDocument } from "../../base/settings/document.ts";
import { locateHome } from "../../base/settings/home.ts";
import {
  overridingVariable,
  type SettingInEffect,
  settingsInEffect,
} from "../../base/settings/in-effect.ts";
import {
  COMMAND_PROVIDER,
  keyVariableInUse,
  providerOf,
  usualKeyVariables,
} from "../../base/settings/model-choice.ts";
import { READY_COMMANDS } from "../../base/settings/ready-commands.ts";
import type { SavedSettings, SettingKey } from "../../base/settings/schema.ts";
import { readSettings, saveSettings, withDefaults } from "../../base/settings/settings.ts";
import { withLock } from "../../local/with-lock.ts";
import { parseAddress, parseModelName } from "../../model/endpoint.ts";
import { PROVIDER_NAMES, PROVIDERS } from "../../model/providers/table.ts";
import type { Context } from "../context.ts";
import { bold, dim, table, wrap, yellow } from "../style.ts";
import { changeEncoding, showEncoding } from "./encoding.ts";
import { runEditPatterns } from "./patterns.ts";

type Value = SettingInEffect["value"];

export async function runShowConfig({ terminal }: Context): Promise<void> {
  const home = locateHome(process.env);
  const { saved, unknownKeys } = await readSettings(home);
  const all = settingsInEffect(saved, process.env);
  const settings = Object.fromEntries(
    all.map(({ key, value, source }) => [key, { value: shown(key, value), source }]),
  );
  const ready_commands = Object.fromEntries(READY_COMMANDS);
  const report = { file: home.settingsFile, settings, unknown_keys: unknownKeys, ready_commands };
  terminal.result(report, () => [
    ...table(all.map(({ key, value, source }) => [bold(key), inWords(key, value), dim(source)])),
    ...unknownKeys.map((key) => yellow(`${key} is not a setting, and has no effect.`)),
    "",
    dim(`File: ${home.settingsFile}`),
    dim("Choose a model: groundplan config set model PROVIDER/NAME"),
    dim(`Providers: ${PROVIDER_NAMES.join(", ")}`),
    "",
    "No API key? A coding agent that you are signed in to can be the model, with its own tools off:",
    ...[...READY_COMMANDS].flatMap(([model, line]) => [
      `  groundplan config set model ${model}`,
      dim(`    runs: ${line}`),
    ]),
  ]);
}

export async function runGetConfig(context: Context, name: string): Promise<void> {
  const key = settingKey(name);
  if (key === "encoding") return showEncoding(context);
  const { saved } = await readSettings(locateHome(process.env));
  const setting = settingsInEffect(saved, process.env).find((each) => each.key === key);
  const value = shown(key, setting?.value);
  context.terminal.result({ ...setting, value }, () => linesOf(value));
}

export async function runSetConfig(context: Context, name: string, words: string[]): Promise<void> {
  const key = settingKey(name);
  if (key === "hide" || key === "allow") return runEditPatterns(context, "set", key, words);
  const value = valueFromWords(key, words);
  if (key === "model") parseModelName(String(value));
  if (key === "base_url") parseAddress(String(value));
  // Validates the value first, so that a bad one does not even create a lock file.
  editDocument("", { [key]: value });
  await (key === "encoding" ? changeEncoding(context, String(value)) : change(context, key, value));
}

export async function runUnsetConfig(context: Context, name: string): Promise<void> {
  const key = settingKey(name);
  if (key === "hide" || key === "allow") return runEditPatterns(context, "set", key, []);
  await (key === "encoding" ? changeEncoding(context, undefined) : change(context, key, undefined));
}

async function change({ terminal }: Context, key: SettingKey, value: Value): Promise<void> {
  const home = locateHome(process.env);
  const before = await withLock(home, { subject: home.settingsFile }, terminal, async () => {
    const { saved } = await readSettings(home);
    await saveSettings(home, changesFor(saved, key, value));
    return saved;
  });
  const { saved: after } = await readSettings(home);

  const now = withDefaults(after)[key];
  const notes = [...sideEffects(key, before, after), ...whatIsSent(key, after)];
  terminal.result({ file: home.settingsFile, key, value: shown(key, now), notes }, () => [
    bold(`${key} is ${value === undefined ? "back to its default" : "now"}: ${inWords(key, now)}`),
    ...notes.map((note) => wrap("", note, terminal.columns)),
  ]);
}

/** What the user may not expect of a change. */
function* sideEffects(
  key: SettingKey,
  before: SavedSettings,
  after: SavedSettings,
): Generator<string> {
  const variable = overridingVariable(key, process.env);
  if (variable) yield `${variable} is set, and wins over this setting.`;

  if (key === "model" && before.base_url && !after.base_url) {
    yield "base_url was removed, as it belonged to the earlier provider.";
  }
  if (
    key === "model" &&
    after.model_command &&
    providerOf(after.model ?? "") === COMMAND_PROVIDER
  ) {
    yield `It runs, in an empty folder: ${redact(after.model_command)}`;
  }
  if (
    key === "model_command" &&
    after.model_command &&
    providerOf(after.model ?? "") !== COMMAND_PROVIDER
  ) {
    yield "To use it, choose it: groundplan config set model command/NAME";
  }
  if (key === "base_url" && after.base_url && !after.model) {
    yield "It serves only the saved model, so save one: groundplan config set model PROVIDER/NAME";
  }
}

/** What a choice of model means for privacy, and what it still lacks. */
function* whatIsSent(key: SettingKey, saved: SavedSettings): Generator<string> {
  const { model, base_url, model_command } = saved;
  if (!model || (key !== "model" && key !== "base_url")) return;
  const provider = PROVIDERS.get(providerOf(model));
  const fromVariable = overridingVariable("base_url", process.env);
  const address = base_url ?? provider?.address;
  const server = fromVariable
    ? `the address in ${fromVariable}`
    : address && withoutCredentials(address);
  const place = provider ? server : "that program, and so to whoever serves it";

  yield (
    `A check now sends your intent, file paths and excerpts of code to ${place ?? "this model"}. ` +
    "Credential files are never read, and secrets found in the rest are redacted. " +
    "`--dry-run` shows what would go, and `--no-model` sends nothing."
  );
  if (!place) yield "It still needs an address: groundplan config set base_url URL";
  if (!provider && !model_command && !overridingVariable("model_command", process.env)) {
    yield "It still needs a command: groundplan config set model_command LINE";
  }
  if (provider?.needsKey && !keyVariableInUse(providerOf(model), process.env)) {
    yield `It still needs a key, which is never saved: set ${usualKeyVariables(providerOf(model))[0]}.`;
  }
  yield "Try it: groundplan doctor --ask";
}

function shown(key: SettingKey, value: Value): NonNullable<Value> | null {
  if (typeof value !== "string") return value ?? null;
  return key === "base_url" ? withoutCredentials(value) : redact(value);
}

function inWords(key: SettingKey, value: Value): string {
  return linesOf(shown(key, value)).join(key === "encoding" ? ", " : " ") || "(none)";
}

function linesOf(value: Value | null): string[] {
  if (value === undefined || value === null) return [];
  if (typeof value !== "object") return [String(value)];
  if (Array.isArray(value)) return value;
  return Object.entries(value).map(([repository, name]) => `${name} for ${repository}`);
}
