import { readFileSync } from "node:fs";
import type { ProjectFiles } from "../../base/disk/project-files.ts";
import { redact } from "../../base/guard/redact.ts";
import { type AgentName, AGENTS } from "./agents.ts";
import { hasHook, HOOK_FILE, withHook } from "./hook-entry.ts";
import type { Launch } from "./launch.ts";

export interface Setup {
  agents: AgentName[];
  launch: Launch;
  /** Add Claude Code's hook. One that is there is kept in working order either way. */
  hook: boolean;
}

export interface FileChange {
  path: string;
  holds: "server" | "skill" | "hook";
  /** `kept` is a skill that differs from ours, which may be the user's doing. */
  action: "create" | "update" | "unchanged" | "kept";
  /** The lines that go and come, behind - and +, with any secret in them redacted. */
  diff: string[];
}

export interface Edit extends FileChange {
  text: string;
}

/** What each file must become. It writes nothing, so one file that can't be edited stops them all. */
export function editsFor(project: ProjectFiles, { agents, launch, hook }: Setup): Edit[] {
  function edit(path: string, holds: Edit["holds"], change: (text: string) => string): Edit {
    const before = project.read(path);
    const text = change(before ?? "");
    if (text === before) return { path, holds, action: "unchanged", diff: [], text };
    if (holds === "skill" && before) return { path, holds, action: "kept", diff: [], text: before };
    const action = before === undefined ? "create" : "update";
    return { path, holds, action, diff: diffOf(before ?? "", text, path), text };
  }

  const skill = readFileSync(new URL("skill.prompt.md", import.meta.url), "utf8");
  const chosen = agents.map((name) => AGENTS[name]);
  const hooked = agents.includes("claude") && (hook || hasHook(project.read(HOOK_FILE) ?? ""));
  return [
    ...chosen.map(({ serverFile, withServer }) =>
      edit(serverFile, "server", (text) => withServer(text, launch, serverFile)),
    ),
    ...[...new Set(chosen.map(({ skills }) => skills))].map((folder) =>
      edit(`${folder}/groundplan/SKILL.md`, "skill", () => skill),
    ),
    ...(hooked ? [edit(HOOK_FILE, "hook", (text) => withHook(text, launch))] : []),
  ];
}

export function isWritten({ action }: FileChange): boolean {
  return action === "create" || action === "update";
}

/** Each edit is in one place, so the lines between the common start and end are all that differ. */
function diffOf(before: string, after: string, path: string): string[] {
  const linesOf = (text: string): string[] =>
    text.trim() === "" ? [] : redact(text, path).trimEnd().split(/\r?\n/);
  const [old, fresh] = [linesOf(before), linesOf(after)];
  let start = 0;
  while (start < old.length && old[start] === fresh[start]) start++;
  while (Math.min(old.length, fresh.length) > start && old.at(-1) === fresh.at(-1)) {
    old.pop();
    fresh.pop();
  }
  return [
    ...old.slice(start).map((line) => `- ${line}`),
    ...fresh.slice(start).map((line) => `+ ${line}`),
  ];
}
