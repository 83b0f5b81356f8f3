import type { Command } from "commander";

const FLAG = /^--?[a-z][\w-]*$/i;

/** Their subject may be a flag of the user's own program, as in `trace --import-tags`. */
const TAKE_FLAGS_AS_TEXT = new Set(["trace"]);

/**
 * "--force should be the default" and the "-1" of `check treat -1 as unlimited` are text, not
 * flags. From the first such text on, the command's words are moved behind `--`, in their order.
 */
export function withDashedTextLast(program: Command, args: string[]): string[] {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const [kept, moved]: [string[], string[]] = [[], []];
  const options = [...program.options];
  let command = program;

  for (let at = 0; at < end; at++) {
    const arg = args[at]!;
    const [name = ""] = arg.split("=", 1);
    const option = options.find(({ long, short }) => name === long || name === short);
    if (option && (option.required || !/\s/.test(arg))) {
      kept.push(arg);
      const next = args[at + 1];
      const hasValue = option.required || (option.optional && !next?.startsWith("-"));
      if (arg === name && hasValue && next !== undefined && at + 1 < end) kept.push(args[++at]!);
    } else if (FLAG.test(name) && !/\s/.test(arg) && !takesAsText(command, name)) {
      kept.push(arg);
    } else if (moved.length > 0 || /^-./s.test(arg)) {
      moved.push(arg);
    } else {
      kept.push(arg);
      const inner = command.commands.find((each) => each.name() === arg);
      options.push(...(inner?.options ?? []));
      command = inner ?? command;
    }
  }
  return moved.length === 0 ? args : [...kept, "--", ...moved, ...args.slice(end + 1)];
}

function takesAsText(command: Command, flag: string): boolean {
  return TAKE_FLAGS_AS_TEXT.has(command.name()) && flag.startsWith("--") && flag !== "--help";
}
