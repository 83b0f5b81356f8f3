import { changesFor, changesIn, notFound } from "../../scan/rounds/planned-work.ts";
import type { Scan } from "../../scan/schema.ts";
import { capped, listed, type PromptSection } from "../asking/briefing.ts";

/** Large, because the model must give a verdict on every package of the round. */
const MAX_PLANNED = 24_000;

/** What a model is told of the last round. Nothing, in the first. */
export function roundBriefing({ prior_round: round, plan_drift: drift }: Scan): PromptSection[] {
  if (!round || !drift) return [];
  const changes = changesIn(round);
  const fateOf = (path: string): string =>
    [...new Set(changesFor(path, changes).map(({ how }) => how))].join(", ") || "untouched";
  const marked = (path: string): string =>
    round.files.removed.items.includes(path) ? `${path} (removed)` : path;
  const packages = round.packages.flatMap(({ id, title, scope, features, files, adds }) => [
    [
      `${id}: ${title}`,
      labelled("delivers", features),
      labelled(
        "adds",
        adds.map(({ name }) => name),
      ),
      labelled(
        "files",
        files.map((path) => `${path} (${fateOf(path)})`),
      ),
    ].join(""),
    `its scope: ${scope}`,
  ]);
  const features = round.features.map(({ id, title }) => `${id}: ${title}`);

  return [
    ["Planned in the last round: features", listed(features, 0, MAX_PLANNED)],
    ["Planned in the last round: packages", listed(packages, 0, MAX_PLANNED)],
    ["Measured: commits since", capped(round.commits ?? undefined, ({ subject }) => subject)],
    [
      "Measured: folders with changes that no package named",
      capped(
        round.unplanned_areas,
        ({ area, added, changed, removed = 0, paths }) =>
          `${area}: ${added} added, ${changed} changed, ${removed} removed: ${paths.map(marked).join(", ")}`,
      ),
    ],
    [
      "Measured: drift of dependencies and tools",
      listed([
        ...drift.found.map(({ name, source }) => `planned and found: ${name} (${source})`),
        ...notFound(drift).map(({ name }) => `planned, not found: ${name}`),
        ...(drift.there_before ?? []).map(
          ({ name, source }) =>
            `planned, nothing new found: ${name} (${source} is from before the plan)`,
        ),
        ...drift.declared_not_planned.map(({ name, source }) => `not planned: ${name} (${source})`),
      ]),
    ],
  ];
}

function labelled(label: string, values: string[]): string {
  return values.length > 0 ? ` | ${label}: ${values.join(", ")}` : "";
}
