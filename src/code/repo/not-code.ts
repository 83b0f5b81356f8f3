import { roleOf } from "./role.ts";

/** How each exported document says where it came from. */
export const EXPORT_MARK = "Exported from Groundplan plan ";

/** Coding agents' servers, hooks and our skill: the files that `groundplan init` writes. */
const AGENT_SETUP =
  /(?:^|\/)(?:\.mcp\.json|\.(?:cursor|vscode)\/mcp\.json|\.codex\/config\.toml|\.claude\/settings\.json|groundplan\/SKILL\.md)$/;

/** Plans and agents' configuration files. Editing them does not count as changing the code. */
export function isPlanningFile(path: string): boolean {
  return AGENT_SETUP.test(path) || roleOf(path) === "plan";
}

/** An export that was put where its path does not show it to be a plan. */
export function isExportedPlan(path: string, content: Buffer): boolean {
  return path.endsWith(".md") && content.includes(`\n${EXPORT_MARK}`);
}
