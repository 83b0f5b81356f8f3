import { counted } from "../../base/text/phrases.ts";
import type { PriorRound } from "../../scan/rounds/schema.ts";
import type { Entry, Fact } from "../entries.ts";
import { isTouched } from "../rescan/changed-paths.ts";

type Area = PriorRound["unplanned_areas"]["items"][number];

const FEWEST = 3;
const MAX_ENTRIES = 10;
const MEASURED = "Measured, and read by no model";

/**
 * The model's entries, and then measured areas that it passed over: the largest, if it named too
 * few, and those where code was deleted, which nothing that a planner reads would show.
 */
export function unplannedChanges(entries: Entry[], round: PriorRound): Entry[] {
  const said = entries
    .filter((entry) => entry.block === "unplanned_changes" && !isMeasuredArea(entry))
    .map(({ fact }) => fact)
    .slice(0, MAX_ENTRIES);
  const isSaid = (paths: string[]): boolean => said.some((fact) => isTouched(fact, paths));
  const gone = round.files.removed.items;

  const areas = round.unplanned_areas.items;
  const largest = areas
    .filter(({ paths }) => !isSaid(paths))
    .slice(0, Math.max(0, FEWEST - said.length));
  const deletions = areas.filter(({ paths }) =>
    paths.some((path) => gone.includes(path) && !isSaid([path])),
  );
  const measured = [...new Set([...largest, ...deletions.slice(0, MAX_ENTRIES)])].map(factOf);

  const telling = [...round.files.added.items, ...gone, ...round.much_touched];
  return [...said, ...measured].map((given) => {
    const { removed: _, ...fact } = given;
    const removed = gone.filter((path) => isTouched(fact, [path])).slice(0, MAX_ENTRIES);
    return {
      block: "unplanned_changes",
      fact: {
        ...fact,
        ...(removed.length > 0 && { removed }),
        out_of_round: isTouched(fact, telling),
      },
    };
  });
}

/** Such an entry is made anew with each review, and is never carried as a model's. */
export function isMeasuredArea({ block, fact: { summary } }: Entry): boolean {
  return (
    block === "unplanned_changes" && typeof summary === "string" && summary.startsWith(MEASURED)
  );
}

function factOf({ area, added, changed, removed = 0, paths }: Area): Fact {
  return {
    area,
    summary: `${MEASURED}: ${counted(added, "file")} added, ${changed} changed and ${removed} removed.`,
    paths,
    source: paths[0],
  };
}
