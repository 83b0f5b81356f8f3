import { printable } from "../../base/text/printable.ts";
import { explore } from "../../local/explore.ts";
import { type Context, repositoryOptions } from "../context.ts";
import { dim } from "../style.ts";

export async function runExplore(
  context: Context,
  words: string[],
  { network }: { network?: boolean },
): Promise<void> {
  const { terminal, flags } = context;
  const command = words.length === 1 ? words[0]! : words;
  const result = await explore(command, { ...repositoryOptions(context), network });

  if (flags.json || result.stdout) terminal.result(result, () => [shown(result.stdout)]);
  if (flags.json) return;
  if (result.stderr) terminal.warn(shown(result.stderr));
  if (result.exit_code !== 0)
    terminal.warn(dim(`The command exited with ${result.exit_code}, in ${result.sandbox}.`));
}

function shown(output: string): string {
  return printable(output.replace(/\n$/, ""));
}
