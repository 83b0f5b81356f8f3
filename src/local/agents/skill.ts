import { readFileSync } from "node:fs";
import { shortHash } from "../../base/text/short-hash.ts";

/** The hash of each skill that an earlier release wrote. Add to it when the skill changes. */
const RELEASED = new Set(["a9aaf365f2754810"]);

export function skillText(): string {
  return readFileSync(new URL("skill.prompt.md", import.meta.url), "utf8");
}

/** True if the user has not edited it, so it is safe to replace. Git may have changed its line ends. */
export function isReleasedSkill(text: string): boolean {
  return RELEASED.has(shortHash(text.replaceAll("\r\n", "\n")));
}
