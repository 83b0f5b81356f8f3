import { z } from "zod";
import { jsonValueIn, withJsonValue } from "../../base/text/edit-json.ts";
import { shellLine } from "../../base/text/shell.ts";
import type { Launch } from "./launch.ts";

export const HOOK_FILE = ".claude/settings.json";

const GROUPS = ["hooks", "PreToolUse"];
const SUBCOMMAND = "hook exit-plan-mode";
const TIMEOUT_SECONDS = 60;
const Groups = z
  .array(
    z.object({ hooks: z.array(z.object({ command: z.string().catch("") })) }).catch({ hooks: [] }),
  )
  .catch([]);

/** Claude Code's settings with our hook pointed at `launch`. */
export function withHook(text: string, launch: Launch): string {
  const command = `${shellLine(launch)} ${SUBCOMMAND}`;
  const groups = Groups.parse(jsonValueIn(text, GROUPS, HOOK_FILE));
  for (const [group, { hooks }] of groups.entries()) {
    const at = hooks.findIndex((hook) => hook.command.includes(SUBCOMMAND));
    if (at < 0) continue;
    if (hooks[at]!.command.startsWith(command)) return text;
    return withJsonValue(text, [...GROUPS, group, "hooks", at, "command"], command, HOOK_FILE);
  }
  const hooks = [{ type: "command", command, timeout: TIMEOUT_SECONDS }];
  const group = { matcher: "ExitPlanMode", hooks };
  return withJsonValue(text, [...GROUPS, groups.length], group, HOOK_FILE);
}

export function hasHook(text: string): boolean {
  return text.includes(SUBCOMMAND);
}
