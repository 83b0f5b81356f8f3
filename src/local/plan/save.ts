import { existsSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { isLink } from "../../base/disk/links.ts";
import { namesIn } from "../../base/disk/names-in.ts";
import { writeTogether } from "../../base/disk/write-atomically.ts";
import { type Controls, notice } from "../../base/progress.ts";
import { printableJson } from "../../base/text/printable.ts";
import { shortHash } from "../../base/text/short-hash.ts";
import { planAsMarkdown } from "../../plan/markdown.ts";
import type { Plan } from "../../plan/schema.ts";
import { MARKDOWN_FILE, textOf } from "./plans-folder.ts";

const EARLIER = /^plan\.earlier-(\d+)\.(?:json|md)$/;
const SEAL = /\n<!-- checksum (\w+) -->\s*$/;

/** Writes `plan.json` and `plan.md`. A file that could not be regenerated is backed up first. */
export function savePlan(file: string, plan: Plan, controls: Controls): void {
  const folder = dirname(file);
  const markdownFile = join(folder, MARKDOWN_FILE);
  const numbers = namesIn(folder).map((name) => Number(EARLIER.exec(name)?.[1] ?? 0));
  const earlier = join(folder, `plan.earlier-${Math.max(0, ...numbers) + 1}`);

  const hasEdits = isOwnFile(markdownFile) && isEdited(markdownFile);
  const markdown = planAsMarkdown(plan);
  const files = [
    ...(isOwnFile(file) ? [{ file: `${earlier}.json`, content: readFileSync(file) }] : []),
    ...(hasEdits ? [{ file: `${earlier}.md`, content: readFileSync(markdownFile) }] : []),
    { file: markdownFile, content: `${markdown}\n<!-- checksum ${checksumOf(markdown)} -->\n` },
    // Last, as a plan counts as written once this file is there.
    { file, content: `${printableJson(plan)}\n` },
  ];
  writeTogether(files, { shared: true });
  if (hasEdits)
    notice(
      controls,
      `${MARKDOWN_FILE} had text of yours, which is kept as ${earlier}.md. Edits last if you make them in plan.json.`,
    );
}

/** Removes our files, and the folder unless the user keeps something else in it. */
export function deletePlan(file: string): void {
  const folder = dirname(file);
  const ours = namesIn(folder).filter((name) => name === MARKDOWN_FILE || EARLIER.test(name));
  for (const path of [...ours.map((name) => join(folder, name)), file])
    rmSync(path, { force: true });
  if (namesIn(folder).length === 0) rmdirSync(folder);
}

function isOwnFile(file: string): boolean {
  return existsSync(file) && !isLink(file);
}

function isEdited(markdownFile: string): boolean {
  const text = textOf(markdownFile);
  return typeof text !== "string" || SEAL.exec(text)?.[1] !== checksumOf(text.replace(SEAL, ""));
}

/** Without the spaces, so that an editor's line ends don't count as an edit. */
function checksumOf(markdown: string): string {
  return shortHash(markdown.replaceAll(/\s/g, ""), 12);
}
