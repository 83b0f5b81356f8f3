import { AUDIT_OFF, AUDIT_ON } from "../audit/plans/unaudited.ts";
import { plain } from "../base/text/markdown.ts";
import { printable } from "../base/text/printable.ts";
import { EXPORT_MARK } from "../code/repo/not-code.ts";
import { type Block, notes } from "../plan/markdown.ts";
import type { Plan } from "../plan/schema.ts";

/**
 * Markdown in which only the work is audited, as in the plan itself. A list of what exists, or of
 * what was dropped, would otherwise read as things to build.
 */
export function markdownOf(blocks: Block[]): string {
  const texts = blocks.flatMap(({ text, isWork = false }, at) => {
    const wasWork = at === 0 || blocks[at - 1]!.isWork === true;
    return isWork === wasWork ? [text] : [isWork ? AUDIT_ON : AUDIT_OFF, text];
  });
  return printable(`${texts.join("\n\n")}\n`);
}

/** A file with no work in it. Its title stays on the first line, where tools look for it. */
export function notesUnder(title: string, ...texts: string[]): string {
  return markdownOf([{ text: title, isWork: true }, ...notes(...texts)]);
}

export function provenance({ id, commit }: Plan): string {
  const code =
    commit === null ? "" : ` Cited lines are those of commit ${plain(commit.slice(0, 12))}.`;
  return `${EXPORT_MARK}${plain(id)}.${code}`;
}

export const NOTHING_TO_BUILD = "There is nothing to build.";
