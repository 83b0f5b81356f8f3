import { grouped, shortened } from "../../base/text/phrases.ts";
import type { Difference } from "../../review/rescan/difference.ts";
import type { Envelope } from "../../review/schema.ts";
import type { Item, Section } from "../../review/views/sections.ts";
import { tourOf } from "../../review/views/tour.ts";
import { sectionsOf } from "../../review/views/views.ts";
import { AUTHORS, caveats, type ReviewStaleness } from "../../review/views/wording.ts";
import { commandLine, type Context } from "../context.ts";
import { bold, cyan, dim, green, red, wrap, yellow } from "../style.ts";

const MAX_CHANGES = 12;
const UNFINISHED = new Set(["scaffolded_only", "stub", "partial"]);

/** The review for the terminal, in the order that a newcomer reads it. Abridged, unless `all`. */
export function describeReview(
  envelope: Envelope,
  staleness: ReviewStaleness,
  { columns, all = false }: { columns: number; all?: boolean },
): string[] {
  const sections = all ? sectionsOf(envelope, "full") : tourOf(envelope);
  const [basis = "", ...warnings] = caveats(envelope, staleness);
  return [
    ...sections.flatMap((section) => describeSection(section, columns)),
    dim(wrap("", basis, columns)),
    ...warnings.map(yellow),
  ];
}

export function describeSection(
  { title, by, isOrdered, items }: Section,
  columns: number,
): string[] {
  if (items.length === 0) return [];
  return [
    `${bold(title)} ${dim(`· ${AUTHORS[by]}`)}`,
    ...items.flatMap((item, at) =>
      describeItem(item, isOrdered ? `  ${at + 1}. ` : "  • ", columns),
    ),
    "",
  ];
}

function describeItem(item: Item, bullet: string, columns: number): string[] {
  const { head, tag, body, isCode, ground, details = [] } = item;
  const tagged = tag && (UNFINISHED.has(tag) ? yellow : dim)(`(${tag})`);
  const name = [head && bold(head), tagged].filter(Boolean).join(" ");
  const said = [name, body && (isCode ? cyan(body) : body)].filter(Boolean).join(": ");
  const line = ground && ground !== head ? `${said} ${dim(`[${ground}]`)}` : said;
  const indent = " ".repeat(bullet.length + 2);
  return [
    // A command that is broken over lines can't be copied.
    isCode ? bullet + line : wrap(bullet, line, columns),
    ...details.map(([label, text]) => wrap(indent, `${dim(`${label}:`)} ${text}`, columns)),
  ];
}

export function describeDifference(
  { added, changed, removed }: Difference,
  columns: number,
): string[] {
  const listed = (mark: string, addresses: string[]): string[] => [
    ...addresses
      .slice(0, MAX_CHANGES)
      .map((address) => `  ${mark} ${shortened(address, columns - 4)}`),
    ...(addresses.length > MAX_CHANGES
      ? [`  ${mark} and ${grouped(addresses.length - MAX_CHANGES)} more`]
      : []),
  ];
  const lines = [
    ...listed(green("+"), added),
    ...listed(yellow("~"), changed),
    ...listed(red("-"), removed),
  ];
  return [
    bold("What changed in the review"),
    ...(lines.length > 0 ? lines : ["  No entry changed."]),
    "",
  ];
}

/** A command to suggest, for the same repository and the same review. */
export function reviewCommand(
  context: Context,
  out: string | undefined,
  ...args: string[]
): string {
  return commandLine(context, "review", ...args, ...(out === undefined ? [] : ["--out", out]));
}
