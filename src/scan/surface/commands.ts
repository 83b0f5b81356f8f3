import { posix } from "node:path";
import { groupBy } from "../../base/lists.ts";
import {
  type Declaring,
  declarationsIn,
  pattern,
  SCRIPT_FILES,
} from "../../code/languages/declaring.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { folderOf, nameOf } from "../places.ts";
import type { Listing } from "../schema.ts";
import { CLAP, variantsAt } from "./clap-commands.ts";
import { useOfCommands } from "./command-use.ts";
import { GO_COMMAND, goCommands } from "./go-commands.ts";
import { byPlace, interfaceFolderOf, listingOf, subjectOf } from "./listing.ts";
import { type Source, statementAt } from "./source.ts";

/** A command of the project's own program. */
interface Command {
  name: string;
  path: string;
  line: number;
  /** The command that its file puts it under. */
  parent?: string | undefined;
  /** It is left out of the program's help, and so are its subcommands. */
  isHidden?: boolean;
}

const NAME = String.raw`["'\x60]([A-Za-z][\w:.-]*)`;
const COMMANDER: Declaring = {
  files: SCRIPT_FILES,
  pattern: pattern`(?:\.command|new Command(?:\(\)\s*\.name)?)\(\s*${NAME}`,
  needs: /\b(?:commander|yargs|cac|sade)\b/,
};
const CLICK: Declaring = {
  files: /\.py$/,
  pattern: pattern`^[ \t]*@[\w.]{1,60}\.(?:command|group)\((?:(?:\s*|[^()]{0,300}?\bname=)${NAME})?`,
  needs: /^(?:import|from) (?:click|typer|rich_click)\b/m,
};
const COMMANDER_CLASS: Declaring = {
  files: SCRIPT_FILES,
  pattern: pattern`\bextends Command \{[^]{0,2000}?\bsuper\((?:\w+ (?:\|\||\?\?) )?${NAME}`,
  needs: /\bcommander\b/,
};
const ADDS_TYPER: Declaring = {
  files: /\.py$/,
  pattern: pattern`\b(\w+)\.add_typer\(\s*(?:(\w+)\.)?(\w+)(?:,\s*name=${NAME})?`,
};
const ARGPARSE: Declaring = { files: /\.py$/, pattern: pattern`\.add_parser\(\s*${NAME}["']` };
/** Those of a single letter only repeat the others. */
const FLAGS: readonly Declaring[] = [
  {
    files: /\.go$/,
    pattern: pattern`\bflag\.(?!New|Lookup|Set\()[A-Z]\w*\((?:&?[\w.]+, )?"(\w[\w.-]+)",`,
  },
  {
    files: /\.py$/,
    pattern: pattern`\.add_argument\(\s*(?:["']-\w["'],\s*)?["']-(-\w[\w-]+)`,
    needs: /\bArgumentParser\(/,
  },
];

const RULES: readonly Declaring[] = [
  COMMANDER,
  COMMANDER_CLASS,
  CLAP,
  CLICK,
  ARGPARSE,
  { files: /\/management\/commands\/[a-z]\w*\.py$/, pattern: pattern`^class Command\b` },
  {
    files: /\.php$/,
    pattern: pattern`^[ \t]*(?:protected (?:static )?\$(?:signature|defaultName) = |#\[AsCommand\(\s*(?:name: )?|\$this\s*(?:->set[A-Z].*\n\s*){0,3}?->setName\()${NAME}`,
    needs: /\bextends \w*Command\b/,
  },
  { files: /\.rb$/, pattern: pattern`^[ \t]*desc ${NAME}.*["'], `, needs: /< Thor\b/ },
  { files: /\.(?:java|kt)$/, pattern: pattern`^[ \t]*@Command\(\s*name = ${NAME}` },
];

export const COMMAND_RULES = [...RULES, GO_COMMAND, ADDS_TYPER, ...FLAGS];

const PROGRAM = /^(?:program|cli|app|root\w*|main|click|cmd)$/i;
/** What stands between a variable and the name of the command that it holds. */
const HOLDS = String.raw` :?= (?:[\w\s]*\.command\(|new Command\((?:\)\s*\.name\()?|\w+\.add_parser\(|typer\.Typer\(\s*name=)\s*`;
const HOLDER = new RegExp(String.raw`(\w+)${HOLDS}.$`);
const RECEIVER = /\b(\w+)\s*\.(?:command|group)\([^()]*$/;
const HIDDEN = /^(?:.*|[^(){}]*\{?[^(){}]*)\bhidden(?:: t|=T)rue/;
const COMPUTED_NAME = /^\s*[\w.]+\s*[,)]|^[^()]*\bname=/;
const NEARBY = 400;

/** The commands of the project's programs, each subcommand as its command. */
export async function commandsListing(
  files: readonly Source[],
  snapshot: Snapshot,
): Promise<Listing | undefined> {
  const declared = files.flatMap((file) => commandsIn(file, files));
  const commands = [...declared.flatMap((each) => topOf(each, declared)), ...goCommands(files)];
  // Flags are listed only where a language's programs have no commands.
  const languages = new Set(commands.map(({ path }) => posix.extname(path)));
  const flags = files
    .filter(({ path }) => !languages.has(posix.extname(path)))
    .flatMap(({ path, code }) =>
      declarationsIn(FLAGS, path, code).map(({ name, line }) => ({ name: `-${name}`, path, line })),
    );
  const places = [...byPlace(commands, interfaceFolderOf), ...groupBy(flags, ({ path }) => path)];
  if (places.length === 0) return undefined;
  const use = await useOfCommands(snapshot, new Set(commands.map(({ name }) => name)));
  return listingOf(places, ({ name = "" }) => use.get(name) ?? 0);
}

function commandsIn(file: Source, files: readonly Source[]): Command[] {
  const { path, code } = file;
  return declarationsIn(RULES, path, code).flatMap(({ rule, name, line, offset }) => {
    if (rule === CLAP) return variantsAt(code, offset, line).map((each) => ({ ...each, path }));
    if (rule === ARGPARSE) return { name, path, line, parent: parserAbove(code, offset) };
    if (rule === COMMANDER_CLASS) {
      const owner = /\b(\w+) extends Command\b/.exec(code)?.[1];
      return { name, path, line, parent: adderOf(owner, file, files) };
    }
    if (rule !== COMMANDER && rule !== CLICK)
      return [{ name: name || posix.parse(path).name, path, line }];

    // Click names a command after its function, unless it is given a name.
    const end = name ? offset : code.indexOf("(", offset) + 1;
    const after = code.slice(end, end + NEARBY);
    if (!name && COMPUTED_NAME.test(after)) return [];
    const called = name || /^[ \t]*(?:async )?def (\w+)/m.exec(code.slice(offset))?.[1];
    const before = code.slice(Math.max(0, end - NEARBY), end);
    const holder = HOLDER.exec(before)?.[1] ?? (name ? undefined : called);
    const receiver = RECEIVER.exec(before)?.[1];
    const isProgram = PROGRAM.test(holder ?? "") && (receiver ?? "click") === "click";
    if (called === undefined || isProgram) return [];
    return {
      name: name || called.replaceAll("_", "-"),
      path,
      line,
      parent: receiver
        ? (typerGroupOf(receiver, file, files) ?? commandHeldBy(receiver, code))
        : (chainedTo(file, line, offset) ?? adderOf(holder, file, files)),
      isHidden: HIDDEN.test(after),
    };
  });
}

/** Commander's `.command("a").command("b")` puts `b` under `a`, unless `a` is given a description. */
function chainedTo(file: Source, line: number, offset: number): string | undefined {
  if (!/\bcommander\b/.test(file.code)) return undefined;
  const start = file.lines.slice(0, statementAt(file, line - 1)).join("\n").length;
  return pattern`\.command\(\s*${NAME}[^,\n]*?["']\)`.exec(file.code.slice(start, offset))?.[1];
}

/** After `admin.addCommand(jobs)`, gives the command in `admin`. Only what is exported is added elsewhere. */
function adderOf(
  holder: string | undefined,
  file: Source,
  files: readonly Source[],
): string | undefined {
  if (holder === undefined) return undefined;
  const adds = new RegExp(String.raw`\b(\w+)\.add_?[cC]ommand\([\w\s,]*\b${holder}\b`);
  const isExported = new RegExp(String.raw`\bexport \w+ ${holder}\b`).test(file.code);
  const adder = [file, ...(isExported ? files : [])].find(({ code }) => adds.test(code));
  return adder && commandHeldBy(adds.exec(adder.code)![1], adder.code);
}

/** After `app.add_typer(users.app, name="users")`, the `app` of `users.py` holds `users`. */
function typerGroupOf(
  variable: string,
  file: Source,
  files: readonly Source[],
): string | undefined {
  let group: string | undefined;
  // Each step leads to the group above.
  const steps = new Map([[`${file.path} ${variable}`, { variable, file }]]);
  for (const step of steps.values()) {
    const adding = [step.file, ...files]
      .filter(({ code }) => code.includes(".add_typer("))
      .flatMap((adder) =>
        Array.from(adder.code.matchAll(ADDS_TYPER.pattern), (match) => ({ adder, match })),
      )
      .find(
        ({ match: [, , module, added] }) =>
          added === step.variable &&
          (module ? module === subjectOf(step.file.path) : !PROGRAM.test(added)),
      );
    if (!adding) break;
    const [, above = "", , , name] = adding.match;
    group = name ?? commandHeldBy(step.variable, step.file.code) ?? group;
    steps.set(`${adding.adder.path} ${above}`, { variable: above, file: adding.adder });
  }
  return group;
}

/** For `jobs.add_parser(…)` after `jobs = admin.add_subparsers()`, gives the command in `admin`. */
function parserAbove(code: string, offset: number): string | undefined {
  const list = /(\w+)\.add_parser\(\s*.$/.exec(code.slice(Math.max(0, offset - NEARBY), offset));
  const parser = list && new RegExp(String.raw`\b${list[1]} = (\w+)\.add_subparsers`).exec(code);
  return commandHeldBy(parser?.[1], code);
}

function commandHeldBy(variable: string | undefined, code: string): string | undefined {
  if (variable === "this") return declarationsIn([COMMANDER_CLASS], ".js", code)[0]?.name;
  if (variable === undefined || PROGRAM.test(variable)) return undefined;
  const held = new RegExp(String.raw`\b${variable}${HOLDS}${NAME}|^def (${variable})\(`, "m").exec(
    code,
  );
  return held?.[1] ?? held?.[2]?.replaceAll("_", "-");
}

/** The command that a subcommand counts for. None if it is hidden. */
function topOf(command: Command, all: readonly Command[]): Command[] {
  const chain = new Set([command]);
  for (const each of chain) chain.add(commandAbove(each, all) ?? each);
  const top = [...chain].at(-1)!;
  return [...chain].some(({ isHidden }) => isHidden)
    ? []
    : [{ ...top, name: top.parent ?? top.name }];
}

/** In Rust, the commands of `client/history.rs` are under the `history` of `client.rs` or `client/mod.rs`. */
function commandAbove({ parent, path }: Command, all: readonly Command[]): Command | undefined {
  if (parent) return all.find((other) => other.path === path && other.name === parent);
  if (!path.endsWith(".rs")) return undefined;
  const module = path.replace(/(?:\/mod)?\.rs$/, "");
  const above = [".rs", "/mod.rs", "/main.rs"].map((ending) => folderOf(module) + ending);
  const name = nameOf(module).replaceAll("_", "-");
  return all.find((other) => other.name === name && above.includes(other.path));
}
