import { codeBlock, inlineCode, plain } from "../../base/text/markdown.ts";
import { describeOrigin, type Origin } from "../../code/repo/origin.ts";
import type { Scan } from "../schema.ts";
import { moduleMap } from "./map.ts";
import { overviewOf } from "./overview.ts";
import type { Section } from "./section.ts";

/** The overview, with a map of the main modules. Whatever the repository's names hold stays text. */
export function scanAsMarkdown(result: Origin & { scan: Scan }): string {
  const { description, size, sections } = overviewOf(result.scan);
  const modules = result.scan.graph?.modules.items ?? [];
  const map = [
    "## Map",
    "The main modules. Arrows lead to what each imports most, with the number of imports.",
    codeBlock(moduleMap(modules), "mermaid"),
  ];
  return [
    `# ${plain(describeOrigin(result))}`,
    ...(description ? [`> ${plain(description)}`] : []),
    plain(size),
    ...(modules.length > 1 ? map : []),
    ...sections.flatMap(sectionAsMarkdown),
  ].join("\n\n");
}

function sectionAsMarkdown({ title, columns, rows, note }: Section): string[] {
  const cells = rows.map(([first, ...rest]) => [inlineCode(first!), ...rest.map(plain)]);
  const table = [columns, columns.map(() => "---"), ...cells].map(
    (row) => `| ${row.map(inCell).join(" | ")} |`,
  );
  return [
    `## ${plain(title)}`,
    ...(rows.length > 0 ? [table.join("\n")] : []),
    ...(note ? [plain(note)] : []),
  ];
}

/** A bar ends a cell even inside code, unless exactly one backslash stands before it. */
function inCell(markdown: string): string {
  return markdown.replaceAll(/\\*\|/g, "\\|").replaceAll("\r", " ");
}
