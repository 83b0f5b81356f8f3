import { createInterface } from "node:readline/promises";
import { counted } from "../../base/text/phrases.ts";
import { AGENTS } from "../../local/agents/agents.ts";
import { type FileChange, isWritten } from "../../local/agents/files.ts";
import { init, type InitResult } from "../../local/agents/init.ts";
import { commandLine, type Context, repositoryOptions } from "../context.ts";
import { bold, dim, green, place, red } from "../style.ts";

export interface InitFlags {
  hook?: boolean;
  command?: string;
  dryRun?: boolean;
  yes?: boolean;
}

const HOLDS = { server: "the MCP server", skill: "the skill", hook: "the hook" };
const ACTIONS = {
  create: "new file",
  update: "the rest of the file stays",
  unchanged: "already there",
  kept: "differs from ours, and is kept",
};

export async function runInit(context: Context, agents: string[], flags: InitFlags): Promise<void> {
  const { terminal } = context;
  const { json } = context.flags;
  const mayAsk =
    process.stdin.isTTY && process.stdout.isTTY && !json && !flags.yes && !flags.dryRun;
  const command = flags.command
    ?.match(/"[^"]*"|'[^']*'|\S+/g)
    ?.map((word) => word.replace(/^(["'])(.*)\1$/, "$2"));
  const options = { ...repositoryOptions(context), agents, command, hook: flags.hook };

  let preview = await init({ ...options, dryRun: true });
  const offersHook = flags.hook === undefined && lacksHook(preview);
  if (offersHook && mayAsk) {
    const offer = "Audit each plan as Claude Code leaves plan mode, and send its errors back once?";
    options.hook = await agrees(offer, terminal.signal);
    preview = await init({ ...options, dryRun: true });
  }
  if (!json) terminal.result(preview, () => [...preview.files.flatMap(describeChange), ""]);

  const isDue = !flags.dryRun && preview.files.some(isWritten);
  const goesAhead = isDue && (!mayAsk || (await agrees("Write this?", terminal.signal)));
  const result = goesAhead ? await init(options) : preview;
  terminal.result(result, () => [
    ...outcome(result, flags),
    ...(offersHook && !mayAsk
      ? [
          `To audit each plan as it leaves plan mode: ${commandLine(context, "init", "claude", "--hook")}`,
        ]
      : []),
  ]);
}

function lacksHook({ agents, files }: InitResult): boolean {
  return agents.includes("claude") && !files.some(({ holds }) => holds === "hook");
}

function describeChange(change: FileChange, at: number, all: FileChange[]): string[] {
  const { path, holds, action } = change;
  const isRepeat = all.slice(0, at).some(({ diff }) => diff.join("\n") === change.diff.join("\n"));
  const diff = isRepeat && action === "create" ? ["+ (the same as above)"] : change.diff;
  return [
    `${place(path)}  ${dim(`${HOLDS[holds]}: ${ACTIONS[action]}`)}`,
    ...diff.map((line) => `  ${(line.startsWith("+") ? green : red)(line.trimEnd())}`),
  ];
}

function outcome({ agents, files, written }: InitResult, flags: InitFlags): string[] {
  const titles = agents.map((name) => AGENTS[name].title).join(", ");
  if (!files.some(isWritten)) return [bold(`Already set up: ${titles}. Nothing was changed.`)];
  if (written.length === 0) return [bold("Nothing was written.")];
  return [
    bold(`Set up ${titles}, in ${counted(written.length, "file")}.`),
    ...agents.map((name) => AGENTS[name].next),
    ...(flags.command
      ? []
      : [dim("These paths are this machine's. For files that a team shares, give --command.")]),
  ];
}

async function agrees(question: string, signal: AbortSignal): Promise<boolean> {
  // Not in raw mode, so that Ctrl-C still sends SIGINT.
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(`${question} [Y/n] `);
  try {
    for await (const line of lines) return /^(?:y|yes)?$/i.test(line.trim());
    signal.throwIfAborted();
    return false;
  } finally {
    lines.close();
  }
}
