import { findNodeAtLocation, parseTree } from "jsonc-parser";
import type { PlanDocument } from "../audit/plans/document.ts";
import { planAsMarkdown, workAsMarkdown, workSources } from "./markdown.ts";
import { parsePlan } from "./parse.ts";

/** A `plan.json` as the audit reads it: its work as Markdown, with each line traced to the JSON. */
export function jsonAsDocument(written: string, file: string | null): PlanDocument {
  const json = written.replace(/^\ufeff/, "").replaceAll(/\r\n?/g, "\n");
  const plan = parsePlan(json, file ?? "the text");
  const tree = parseTree(json, [], { allowTrailingComma: true });
  const ends = Array.from(json.matchAll(/\n/g), ({ index }) => index);

  function lineOf(path: (string | number)[]): number {
    const node = tree && findNodeAtLocation(tree, path);
    // An item may have been written as a bare title.
    if (!node) return path.length > 0 ? lineOf(path.slice(0, -1)) : 1;
    const after = ends.findIndex((end) => end >= node.offset);
    return (after === -1 ? ends.length : after) + 1;
  }

  return { file, text: workAsMarkdown(plan), sourceLines: workSources(plan).map(lineOf) };
}

/** A `plan.md`, less what is no work, unless it no longer says what its `plan.json` does. */
export function markdownAsDocument(
  markdown: string,
  json: string,
  file: string,
): PlanDocument | undefined {
  const plan = parsePlan(json, file.replace(/md$/, "json"));
  const isCurrent =
    markdown.replaceAll("\r\n", "\n").replace(/\n<!-- checksum \w+ -->\s*$/, "") ===
    planAsMarkdown(plan);
  return isCurrent ? { file, text: workAsMarkdown(plan) } : undefined;
}
