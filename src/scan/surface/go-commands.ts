import { uniqueBy } from "../../base/lists.ts";
import { type Declaring, declarationsIn, pattern } from "../../code/languages/declaring.ts";
import { folderOf, nameOf } from "../places.ts";
import type { Declared } from "./listing.ts";
import { indentOf, lineAt, outermostAt, type Source } from "./source.ts";

/** Cobra and urfave/cli. */
export const GO_COMMAND: Declaring = {
  files: /\.go$/,
  pattern: pattern`(?<!\]\*?)\b(?:cobra|cli)\.Command\{(?:\s*\w+: .*,){0,4}?\s*(?:Use|Name): +["\x60]([A-Za-z][\w:.-]*)`,
};
const ADDS =
  /(?:\b(\w+)\.AddCommand\(|Subcommands: +\[\]\*?cli\.Command\{)((?:[^(){}]|\([^()]*\))*)/g;
const FLAG = pattern`\b(\w+)\.(?:Persistent)?Flags\(\)\.(?!Mark|Set)[A-Z]\w*\((?:&[\w.]+, )?"(\w[\w.-]+)",`;
/** With more commands than this, they say more of a program than its flags do. */
const FEW = 4;

interface GoCommand extends Declared {
  file: Source;
  /** The variable that holds it. */
  variable: string | undefined;
  /** The function that makes it. */
  maker: string | undefined;
  isHidden: boolean;
  /** It does work of its own, besides holding subcommands. */
  runs: boolean;
}

/** A subcommand is given as its command, whichever file adds it. A program that runs by itself adds its flags. */
export function goCommands(files: readonly Source[]): Declared[] {
  const commands = files.flatMap(commandsIn);
  const parents = new Map<GoCommand, GoCommand | undefined>();
  for (const file of files.filter(({ path }) => GO_COMMAND.files.test(path)))
    for (const { 1: receiver, 2: list, index } of file.code.matchAll(ADDS)) {
      const at = lineAt(file, index);
      const find = (name: string) => commandCalled(name, file, at, commands);
      const parent = receiver
        ? find(receiver)
        : commands.findLast((each) => each.file === file && each.line <= at);
      for (const [name] of list!.replaceAll(/\(.*?\)/g, "").matchAll(/[\w.]+/g)) {
        const child = find(name);
        if (child && child !== parent) parents.set(child, parent);
      }
    }

  const isProgram = (command: GoCommand): boolean =>
    !parents.has(command) &&
    (/^(?:new)?(?:cmd)?(?:root|main$|app$)/i.test(command.maker ?? command.variable ?? "") ||
      /^root/i.test(command.variable ?? "") ||
      command.name === nameOf(folderOf(command.path)));
  const listed = commands.flatMap((command) => {
    const chain = new Set([command]);
    for (const each of chain) chain.add(parents.get(each) ?? each);
    const shown = [...chain].filter((each) => !isProgram(each));
    return shown.some(({ isHidden }) => isHidden) ? [] : shown.slice(-1);
  });
  const running =
    new Set(listed).size > FEW ? [] : commands.filter((each) => each.runs && isProgram(each));
  return [...listed, ...uniqueBy(running, ({ path }) => path).flatMap(flagsOf)];
}

function flagsOf({ file, path, variable, maker }: GoCommand): Declared[] {
  const flags = Array.from(file.code.matchAll(FLAG)).flatMap(({ 1: receiver, 2: name, index }) => {
    const at = lineAt(file, index);
    const isOwn = receiver === variable && (!maker || functionAt(file, at) === maker);
    return isOwn ? { name: `--${name}`, path, line: at + 1 } : [];
  });
  return uniqueBy(flags, ({ name }) => name);
}

function commandsIn(file: Source): GoCommand[] {
  const { path, code, lines } = file;
  return declarationsIn([GO_COMMAND], path, code).map(({ name, line, offset }) => {
    const first = lineAt(file, code.lastIndexOf(".Command{", offset));
    const depth = indentOf(lines[first]!);
    const end = lines.findIndex((text, at) => at > first && indentOf(text) === depth);
    const fields = lines.slice(first, end).filter((text) => indentOf(text) === depth + 1);
    return {
      name,
      path,
      line,
      file,
      variable: /\b(\w+) +:?= /.exec(lines[first]!)?.[1],
      maker: functionAt(file, first),
      isHidden: fields.some((text) => /^\s*Hidden: +true/.test(text)),
      runs: fields.some((text) => /^\s*RunE?:/.test(text)),
    };
  });
}

function functionAt(file: Source, line: number): string | undefined {
  return /^func (?:\(.*?\) )?(\w+)/.exec(file.lines[outermostAt(file, line)] ?? "")?.[1];
}

/** A variable of the function at that line, or else a variable or function of a package. */
function commandCalled(
  reference: string,
  file: Source,
  line: number,
  commands: readonly GoCommand[],
): GoCommand | undefined {
  const [name, qualifier] = reference.split(".").toReversed();
  const within = functionAt(file, line);
  const local = commands.findLast(
    (each) => each.file === file && each.maker === within && each.variable === name,
  );
  const alike = commands.filter(({ variable, maker }) => (maker ?? variable) === name);
  const folder = qualifier ?? nameOf(folderOf(file.path));
  return local ?? alike.find(({ path }) => nameOf(folderOf(path)) === folder) ?? alike[0];
}
