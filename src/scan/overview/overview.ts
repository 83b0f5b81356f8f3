import { groupBy, sum } from "../../base/lists.ts";
import { counted, grouped } from "../../base/text/phrases.ts";
import { describeLossy } from "../../code/index/summary.ts";
import { describeUnread } from "../../code/repo/unread.ts";
import type { Block, Scan } from "../schema.ts";
import { changesSection } from "./changes.ts";
import { detailSections, detailsInBrief } from "./details.ts";
import { listed, type Section, section } from "./section.ts";
import { startsSection, structureSections } from "./structure.ts";
import { surfaceSections } from "./surface.ts";

/** A scan for a newcomer: what the project is, where it starts, what it depends on and how to run it. */
export interface Overview {
  /** In the project's own words. */
  description: string | undefined;
  size: string;
  sections: Section[];
}

const WHOLE = { entryPoints: 8, loadBearing: 6, modules: 10, others: 12 };
const ABRIDGED = { entryPoints: 6, loadBearing: 3, modules: 6, others: 6 };
const MAX_PROBLEMS = 5;
/** A language with less of the code goes unmentioned. */
const MINOR_SHARE = 0.02;

/** Abridged, it has the first rows of each section, and one line for each list of details. */
export function overviewOf(scan: Scan, { abridged = false } = {}): Overview {
  const { inventory, graph, delta } = scan;
  const limits = abridged ? ABRIDGED : WHOLE;
  const sections = [
    delta && !delta.unchanged && changesSection(delta),
    graph && startsSection(graph, scan.routes !== undefined, limits),
    ...surfaceSections(scan),
    ...(graph ? structureSections(graph, limits) : []),
    ...(abridged ? [detailsInBrief(scan)] : detailSections(scan)),
    inventory && gapsSection(inventory, scan),
  ];
  return {
    description: scan.about?.text,
    size: inventory ? sizeOf(inventory) : "",
    sections: sections.flatMap((each) =>
      each && (each.rows.length > 0 || each.note) ? [each] : [],
    ),
  };
}

function sizeOf({ files, languages, is_software, skipped }: Block<"inventory">): string {
  if (!is_software && skipped.data_file)
    return `${counted(files, "file")}, and no code among them. SQL counts as data, and is read only after \`groundplan config add allow PATTERN\`.`;
  if (!is_software) return `${counted(files, "file")}, and no code.`;
  const code = languages.filter(({ is_code }) => is_code);
  const shown = code.length > 0 ? code : languages;
  const total = sum(shown, ({ lines }) => lines);
  const shares = shown
    .filter(({ lines }) => lines > total * MINOR_SHARE)
    .map(({ name, lines }) => `${name} ${Math.round((100 * lines) / total)}%`);
  return `${counted(files, "file")} read, ${counted(total, "line")} of code and tests: ${shares.join(", ")}.`;
}

function gapsSection(
  { skipped, copied, generated_code, not_utf8, problems, languages, roles }: Block<"inventory">,
  { graph, env_vars }: Scan,
): Section {
  const unresolved = graph ? graph.unresolved.items.length + graph.unresolved.cut : 0;
  const table = section(
    "Not seen",
    ["File", "Problem"],
    Array.from(
      groupBy(problems.items, ({ problem }) => problem),
      ([problem, [first, ...alike]]) => [
        first!.path,
        alike.length > 0 ? `and ${alike.length} more: ${problem}` : problem,
      ],
    ),
    { limit: MAX_PROBLEMS, cut: problems.cut },
  );
  const unread = Object.entries(skipped).map(
    ([reason, count]) => `${grouped(count)} (${describeUnread(reason)})`,
  );
  const computing = env_vars?.computed_in;
  const sentences = [
    table.note,
    withoutEdges(languages, MINOR_SHARE),
    computing &&
      `Environment variables may be missing, as names are worked out at run time in ${listed(computing.items, 1, computing.cut)}.`,
    roles.vendored &&
      `Left out as vendored, by path, licence or .gitattributes: ${counted(roles.vendored, "file")}.`,
    copied &&
      `Licences show ${listed(copied.items, MAX_PROBLEMS, copied.cut)} to come from elsewhere.`,
    generated_code && `Left out as generated code: ${counted(generated_code, "file")}.`,
    unread.length > 0 && `Files not read: ${unread.join(", ")}.`,
    not_utf8 && `Files read in part: ${describeLossy({ not_utf8 })}.`,
    unresolved > 0 && `${counted(unresolved, "import")} could not be resolved.`,
  ];
  return { ...table, note: sentences.filter(Boolean).join(" ") };
}

/** Names the languages with more than this share of the code whose imports are not followed. */
export function withoutEdges(
  languages: Block<"inventory">["languages"],
  share = 0,
): string | undefined {
  const code = sum(languages, ({ is_code, lines }) => (is_code ? lines : 0));
  const names = languages
    .filter(({ imports_followed, lines }) => imports_followed === false && lines > code * share)
    .map(({ name }) => name);
  return names.length > 0
    ? `Imports are not followed in ${names.join(" or ")}, so what that code rests on is not known.`
    : undefined;
}
