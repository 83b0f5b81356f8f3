import { realpathSync } from "node:fs";
import { badInput, GroundplanError } from "../../base/errors.ts";
import type { AccessRules } from "../../base/guard/access.ts";
import { step } from "../../base/progress.ts";
import { settingKey } from "../../base/settings/changes.ts";
import { type Home, locateHome } from "../../base/settings/home.ts";
import { readSettings, saveSettings } from "../../base/settings/settings.ts";
import { counted } from "../../base/text/phrases.ts";
import { shellLine } from "../../base/text/shell.ts";
import { isHosted, locate } from "../../code/repo/locate.ts";
import { type PatternEffect, patternEffects } from "../../local/settings/pattern-effects.ts";
import { patternsFromWord } from "../../local/settings/typed-patterns.ts";
import { withLock } from "../../local/with-lock.ts";
import { openWorkspace } from "../../local/workspace.ts";
import { type Context, repositoryOptions } from "../context.ts";
import { bold, table, yellow } from "../style.ts";

type List = keyof AccessRules;
type Edit = "set" | "add" | "remove";

/** `config set`, `add`, `remove` and `unset`, for the two lists of patterns. */
export async function runEditPatterns(
  context: Context,
  edit: Edit,
  name: string,
  words: string[],
): Promise<void> {
  const { terminal } = context;
  const key = listNamed(name);
  const home = locateHome(process.env);
  const typed = await patternsTyped(context, home, words);

  const [before, after] = await withLock(
    home,
    { subject: home.settingsFile },
    terminal,
    async () => {
      const saved = (await readSettings(home)).saved[key] ?? [];
      const list = edited(
        key,
        saved,
        edit,
        edit === "remove" ? withSaved(saved, words, typed) : typed.flat(),
      );
      await saveSettings(home, { [key]: list.length > 0 ? list : undefined });
      return [saved, list];
    },
  );

  const { effects, problem } = after.length > 0 ? await measure(context, key) : { effects: [] };
  const dropped = before.filter((pattern) => !after.includes(pattern) && !pattern.startsWith("!"));
  const notes = [
    dropped.length > 0 &&
      `No longer ${key === "hide" ? "hidden" : "allowed"}: ${dropped.join(" ")}`,
    dropped.length > 0 &&
      after.length > 0 &&
      edit === "set" &&
      `\`config set\` replaces the whole list. To keep both: ${shellLine(["groundplan", "config", "add", key, ...dropped])}`,
    problem,
  ].filter((note) => typeof note === "string");

  terminal.result({ file: home.settingsFile, key, value: after, matches: effects, notes }, () => [
    bold(`${key} is now: ${after.join(" ") || "(none)"}`),
    ...table(effects.map((effect) => [effect.pattern, describeEffect(key, effect)])),
    ...notes,
  ]);
}

function listNamed(name: string): List {
  const key = settingKey(name);
  if (key === "hide" || key === "allow") return key;
  throw badInput("bad_setting", `${key} is not a list.`, `Use: groundplan config set ${key} VALUE`);
}

/** The patterns that each word stands for. */
async function patternsTyped(
  { flags, terminal }: Context,
  home: Home,
  words: string[],
): Promise<string[][]> {
  const cwd = realpathSync.native(process.cwd());
  const isLocal = words.length > 0 && !isHosted(flags.repo, cwd);
  const location = isLocal ? await locate(flags.repo, cwd, terminal.signal) : undefined;
  const typed = words.map((word) => patternsFromWord(word, { cwd, home, location }));
  if (typed.some((patterns) => patterns.length === 0))
    throw badInput("bad_setting", "One of those patterns is empty.", "Nothing was saved.");
  return typed;
}

/** A pattern that was written by hand is removed by the same spelling. */
function withSaved(saved: string[], words: string[], typed: string[][]): string[] {
  return words.flatMap((word, at) => (saved.includes(word) ? [word] : typed[at]!));
}

function edited(key: List, saved: string[], edit: Edit, patterns: string[]): string[] {
  // Order matters where there are exceptions, so a pattern that is added again moves to the end.
  const others = saved.filter((pattern) => !patterns.includes(pattern));
  if (edit !== "remove") return [...new Set([...(edit === "add" ? others : []), ...patterns])];
  const absent = patterns.find((pattern) => !saved.includes(pattern));
  if (absent === undefined) return others;
  throw badInput(
    "bad_setting",
    `${absent} is not in ${key}, which is: ${saved.join(" ") || "(none)"}`,
    "Give a pattern as it is listed. Nothing was saved.",
  );
}

/** The list is saved by now, so a repository that can't be read is only a note. */
async function measure(
  context: Context,
  key: List,
): Promise<{ effects: PatternEffect[]; problem?: string }> {
  step(context.terminal, "Counting the files that match");
  try {
    const { snapshot, settings } = await openWorkspace(repositoryOptions(context));
    return { effects: patternEffects(snapshot, settings, key) };
  } catch (error) {
    if (!(error instanceof GroundplanError)) throw error;
    return { effects: [], problem: `The files that match could not be counted. ${error.message}` };
  }
}

function describeEffect(key: List, { pattern, files, still_closed }: PatternEffect): string {
  const verb = pattern.startsWith("!") ? "takes back" : key === "hide" ? "hides" : "opens";
  const effect = `${verb} ${counted(files, "file")} here`;
  if (still_closed)
    return `${effect}. Still closed: ${counted(still_closed, "file")}, hidden or to be named as credentials`;
  if (files > 0) return effect;
  if (pattern.startsWith("!") && key === "hide")
    return yellow(`${effect}. To make an exception inside a folder, hide FOLDER/* and not FOLDER/`);
  return yellow(`${effect}. Check its spelling, unless it is for another repository`);
}
