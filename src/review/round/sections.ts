import { counted, oneLine } from "../../base/text/phrases.ts";
import { notFound } from "../../scan/rounds/planned-work.ts";
import { leavesOf } from "../outline.ts";
import { measured } from "../views/measured-sections.ts";
import { type Item, judged, type SectionOf } from "../views/sections.ts";

export const unplannedChanges = judged(
  "Unplanned changes",
  "These were made outside any plan. Measured: the files under `removed` are gone, and `out_of_round` says that it names a new, removed or much-touched file.",
  "unplanned_changes",
);

export const divergences = judged(
  "Divergences",
  "The stack was built otherwise than planned. Plan on what was found.",
  "divergences",
);

export const reconciliation: SectionOf = ({ review }) => ({
  title: "What became of the last round",
  guidance:
    "Each verdict is computed from the capabilities that a model found. Plan again only what is lacking, and look before you take no evidence for absence.",
  by: "model",
  items: (review.is_software_project ? (review.prior_round_reconciliation ?? []) : []).map(
    ({ package: id, title, verdict, gap, ...others }) => ({
      head: oneLine(`${id} ${title}`),
      tag: verdict,
      body: gap && oneLine(gap),
      details: leavesOf(others),
    }),
  ),
});

export const drift = measured(
  "Drift from the plan",
  "The last round's dependencies and tools, against what manifests declare and files show.",
  ({ scan: { plan_drift } }) => [
    ...named("planned, and found", plan_drift?.found),
    ...named("planned, but not found", plan_drift && notFound(plan_drift)),
    ...named("planned, but shown only by a file from before the plan", plan_drift?.there_before),
    ...named("declared, but not planned", plan_drift?.declared_not_planned),
  ],
);

export const priorRound = measured(
  "Since the last round was planned",
  "Counted from the files and from git.",
  ({ scan: { prior_round: round } }) => {
    if (!round) return [];
    const size = ({ items, cut }: { items: unknown[]; cut: number }): number => items.length + cut;
    const { added, changed, removed } = round.files;
    const files = `${counted(size(added), "file")} added, ${size(changed)} changed and ${size(removed)} removed`;
    const history = round.commits
      ? `in ${counted(size(round.commits), "commit")}`
      : "with no history that leads back there";
    const planned = counted(round.packages.length, "package");
    return [{ body: `Round ${round.round} planned ${planned}. Since then: ${files}, ${history}.` }];
  },
);

function named(tag: string, list: { name: string; source?: string }[] = []): Item[] {
  return list.map(({ name, source }) => ({
    head: oneLine(name),
    tag,
    ground: source && oneLine(source),
  }));
}
