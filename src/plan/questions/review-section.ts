import { quotedText } from "../../base/guard/quoting.ts";
import { sharedWords, wordsOf } from "../../find/words.ts";
import type { BlockName } from "../../review/entries.ts";
import { sectionsAsMarkdown } from "../../review/views/markdown.ts";
import type { Item } from "../../review/views/sections.ts";
import { sectionsOf, type ViewName } from "../../review/views/views.ts";
import type { Focus } from "../focus.ts";
import type { Background } from "../state.ts";
import type { Section } from "./sections.ts";

const MAX_REVIEW = 24_000;

/**
 * The parts of a review's views that bear on a request. Blocks that describe one area each are cut
 * to the entries that name its files or share its words. The others, such as conventions, commands
 * and what became of the last round, hold for any change and stay whole.
 */
export function reviewSection(
  { review, check }: Background,
  focus: Focus,
  ...views: ViewName[]
): Section {
  const heading = "From a review of the whole codebase, which may be older than the code";
  if (!review?.review.is_software_project) return [heading, ""];

  const wanted = wordsOf([focus.text, ...(check?.words ?? [])].join("\n"));
  const isFile = ({ head }: Item): boolean => focus.files.some((path) => path === head);
  function isRelated(item: Item): boolean {
    const text = textOf(item);
    return (
      focus.files.some((path) => text.includes(path)) || sharedWords(wanted, wordsOf(text)) > 0
    );
  }
  const filters: Partial<Record<BlockName, (item: Item) => boolean>> = {
    load_bearing: (item) => isFile(item) || focus.text.includes(item.head ?? ""),
    entrypoints: isFile,
    // With no check, these alone can tell a planner that the thing exists under another name.
    ...(check && { implemented: isRelated, integrations: isRelated, change_risks: isRelated }),
  };

  const sections = views
    .flatMap((view) => sectionsOf(review, view))
    .map((section) => {
      const bears = section.block && filters[section.block];
      return bears ? { ...section, items: section.items.filter(bears) } : section;
    })
    .filter(({ items }) => items.length > 0);
  return [
    heading,
    sections.length > 0 ? quotedText(sectionsAsMarkdown(review, sections), MAX_REVIEW) : "",
  ];
}

function textOf({ head, body, ground, details = [] }: Item): string {
  return [head, body, ground, ...details.map(([, text]) => text)].join("\n");
}
