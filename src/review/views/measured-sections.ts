import { counted, grouped, oneLine } from "../../base/text/phrases.ts";
import { describeUnread } from "../../code/repo/unread.ts";
import type { Dropped, Envelope, Provenance } from "../schema.ts";
import type { Item, SectionOf } from "./sections.ts";

/** The sections that no model wrote. */

const MAX_LISTED = 6;

const DROP_REASONS: Record<Dropped["reason"], string> = {
  no_file: "names no file",
  missing_file: "names a file that isn't there",
  never_read: "names a file that is never read",
  only_planned: "rests on a plan, which shows nothing to exist",
  not_borne_out: "is not supported by its file",
  not_a_candidate: "is not one of the measured load-bearing files",
  incomplete: "lacks a field that it needs",
  filler: "says nothing",
  repeated: "was given twice",
  in_the_drift: "names only a dependency, which the drift tells",
  in_the_plan: "calls a change unplanned that was planned",
};

export function measured(
  title: string,
  guidance: string,
  itemsOf: (envelope: Envelope) => Item[],
): SectionOf {
  return (envelope) => ({ title, guidance, by: "measured", items: itemsOf(envelope) });
}

function row(head: string, parts: string[]): Item[] {
  return parts.length > 0 ? [{ head, body: oneLine(parts.slice(0, MAX_LISTED).join(", ")) }] : [];
}

export const size = measured(
  "Size and activity",
  "Counted from the files and from git.",
  ({ scan: { inventory, git, graph } }) => [
    ...row(
      "Size",
      inventory ? [counted(inventory.files, "file"), counted(inventory.lines, "line")] : [],
    ),
    ...row(
      "Lines of code",
      (inventory?.languages ?? [])
        .filter(({ is_code }) => is_code)
        .map(({ name, lines }) => `${name} ${grouped(lines)}`),
    ),
    ...row(
      "Imports",
      graph?.files
        ? [
            `${grouped(graph.edge_count)} among ${counted(graph.files, "file")}, of which entry points reach ${grouped(graph.reached)}`,
          ]
        : [],
    ),
    ...row(
      "Changed most often",
      (git?.most_touched ?? []).map(({ path, commits }) => `${path} (${commits})`),
    ),
  ],
);

export const coverage = measured(
  "Coverage",
  "What the model was not shown may exist all the same: search before you call anything missing.",
  ({ scan, review }) => {
    if (!scan.coverage || !review.is_software_project) return [];
    const { source_files, source_files_shown, tokens } = scan.coverage;
    const skipped = Object.entries(scan.inventory?.skipped ?? {})
      .map(([reason, count]) => `${grouped(count)} (${oneLine(describeUnread(reason))})`)
      .join(", ");
    const shown = `The model saw ${grouped(source_files_shown)} of ${counted(source_files, "source file")}, whole or in part, in ${counted(tokens, "token")} of evidence.`;
    return [{ body: skipped ? `${shown} Files not read: ${skipped}.` : shown }];
  },
);

export const dependencyDelta = measured(
  "Dependencies changed lately",
  "Someone chose these: learn why before you undo one.",
  ({ scan }) => {
    const { items = [], cut = 0 } =
      scan.delta?.dependencies ?? scan.prior_round?.dependencies ?? {};
    return [
      ...items.map(({ source, name, change, from, to }) => ({
        head: oneLine(name),
        tag: change,
        body: oneLine([from, to].filter(Boolean).join(" → ")) || undefined,
        ground: oneLine(source),
      })),
      ...(cut > 0 ? [{ body: `And ${grouped(cut)} more.` }] : []),
    ];
  },
);

export const uncommitted = measured(
  "Uncommitted changes",
  "Some of what is described here may be in no commit.",
  ({ dirty, scan }) =>
    dirty || scan.git?.dirty
      ? [{ body: "The work tree was dirty when it was scanned: plan against the committed tree." }]
      : [],
);

export const dropped = measured(
  "Dropped from the model's answer",
  "A program checked each fact against the files, and dropped these.",
  (envelope) =>
    (provenanceOf(envelope)?.dropped ?? []).map(({ block, subject, reason }) => ({
      head: oneLine(block),
      tag: DROP_REASONS[reason],
      body: oneLine(subject) || undefined,
    })),
);

export const webSearches = measured("Web searches", "What the model had looked up.", (envelope) =>
  (provenanceOf(envelope)?.web_searches ?? []).map(({ query, urls }) => ({
    body: oneLine(query),
    details: urls.map((url) => ["found", oneLine(url)]),
  })),
);

export const corrections: SectionOf = (envelope) => ({
  title: "Corrections",
  guidance: "Every later review is held to these.",
  by: "people",
  isOrdered: true,
  items: (provenanceOf(envelope)?.corrections ?? []).map(({ text }) => ({ body: oneLine(text) })),
});

function provenanceOf({ review }: Envelope): Provenance | undefined {
  return review.is_software_project ? review.provenance : undefined;
}
