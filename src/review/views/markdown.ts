import { inlineCode } from "../../base/text/markdown.ts";
import { printable } from "../../base/text/printable.ts";
import type { Envelope } from "../schema.ts";
import type { Item, Section } from "./sections.ts";
import { sectionsOf, type ViewName } from "./views.ts";
import { AUTHORS, caveats, type ReviewStaleness } from "./wording.ts";

/** What could make a tag, a link or an image, or at the start of a line a block of its own. */
const MARKUP = /<[a-z!/?]|\]\(|\]:|```|~~~|^[#>]/i;

/** One view of a review, for a prompt, an AGENTS.md or a wiki. */
export function reviewAsMarkdown(
  envelope: Envelope,
  view: ViewName = "full",
  staleness: ReviewStaleness = {},
): string {
  const text = sectionsAsMarkdown(envelope, sectionsOf(envelope, view), staleness);
  return view === "full" ? `# Code review\n\n${text}` : text;
}

export function sectionsAsMarkdown(
  envelope: Envelope,
  sections: readonly Section[],
  staleness: ReviewStaleness = {},
): string {
  const blocks = [
    ...caveats(envelope, staleness),
    ...(sections.length > 0
      ? sections.map(sectionText)
      : ["The review holds nothing for this view."]),
  ];
  return printable(blocks.filter(Boolean).join("\n\n"));
}

function sectionText({ title, guidance, by, isOrdered, items }: Section): string {
  const lines = items.flatMap((item, at) => itemLines(item, isOrdered ? `${at + 1}. ` : "- "));
  return `## ${title} (${AUTHORS[by]})\n\n${guidance}\n\n${lines.join("\n")}`;
}

function itemLines(
  { head, tag, body, isCode, ground, details = [] }: Item,
  bullet: string,
): string[] {
  const name = [head && verbatim(head), tag && `(${verbatim(tag)})`].filter(Boolean).join(" ");
  const said = body && (isCode ? inlineCode(body) : verbatim(body));
  const line = [name, said].filter(Boolean).join(": ") + (ground ? ` [${verbatim(ground)}]` : "");
  const indent = " ".repeat(bullet.length);
  return [
    bullet + line,
    ...details.map(([label, text]) => `${indent}- ${verbatim(label)}: ${verbatim(text)}`),
  ];
}

/** Escapes would change the words that a model reads, so text with markup is set as code. */
function verbatim(text: string): string {
  return MARKUP.test(text) || text.includes("__") ? inlineCode(text) : text;
}
