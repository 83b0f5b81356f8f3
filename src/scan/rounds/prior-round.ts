import { posix } from "node:path";
import { shortened } from "../../base/text/phrases.ts";
import { commitsSince } from "../../code/repo/history/ancestry.ts";
import { type Role, roleOf } from "../../code/repo/role.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { unpackDigests } from "../digests.ts";
import { cap, groupBy, ranked, tally } from "../lists.ts";
import type { Scan } from "../schema.ts";
import type { ClosedRound } from "./closed.ts";
import { planDrift } from "./drift.ts";
import type { PriorRound } from "./schema.ts";

const MAX = { commits: 50, paths: 500, areas: 25, pathsOfArea: 8, muchTouched: 30 };
/** So many commits to one file within a round are work of their own, and no passing fix. */
const MUCH_TOUCHED = 3;
const BUILT = new Set<Role>(["source", "template", "style", "config", "migration"]);

/** Today's scan, with what has become of the last round. */
export async function withPriorRound(
  scan: Scan,
  { number, planned, baseline }: ClosedRound,
  snapshot: Snapshot,
): Promise<Scan> {
  const since = baseline?.git?.commit ?? null;
  const commits = since === null ? undefined : await commitsSince(snapshot, since);
  const { added, changed, removed } = filesSince(baseline, scan, snapshot);

  const plannedFiles = planned.packages.flatMap(({ files }) => files);
  const areas = unplannedAreas({ added, changed }, plannedFiles, scan);
  // A model is shown the areas' paths, so no cut may take those out of the lists.
  const shown = new Set(areas.flatMap(({ paths }) => paths));
  const listed = (paths: string[]): PriorRound["files"]["added"] =>
    cap(
      ranked(paths, (path) => shown.has(path)),
      MAX.paths,
    );
  const touches = tally(commits?.flatMap(({ touched }) => touched) ?? []);

  const prior_round: PriorRound = {
    round: number,
    ...planned,
    since,
    commits: commits
      ? cap(
          commits.map(({ id, subject }) => ({ id, subject: shortened(subject, 160) })),
          MAX.commits,
        )
      : null,
    files: { added: listed(added), changed: listed(changed), removed: listed(removed) },
    much_touched: Object.keys(touches)
      .filter((path) => touches[path]! >= MUCH_TOUCHED && BUILT.has(roleOf(path)))
      .slice(0, MAX.muchTouched),
    unplanned_areas: cap(areas, MAX.areas),
  };
  const { digests, ...blocks } = scan;
  const plan_drift = planDrift(planned, baseline, scan, snapshot);
  return { ...blocks, prior_round, plan_drift, digests };
}

function filesSince(
  baseline: ClosedRound["baseline"],
  scan: Scan,
  { hides }: Snapshot,
): Record<"added" | "changed" | "removed", string[]> {
  const [was, is] = [baseline?.digests, scan.digests].map(
    (digests) => (digests && unpackDigests(digests)) ?? new Map<string, { text: string }>(),
  );
  const paths = [...is!.keys()].toSorted();
  return {
    added: paths.filter((path) => !was!.has(path)),
    changed: paths.filter((path) => was!.has(path) && was!.get(path)!.text !== is!.get(path)!.text),
    removed: [...was!.keys()].filter((path) => !is!.has(path) && !hides(path)).toSorted(),
  };
}

function unplannedAreas(
  { added, changed }: Record<"added" | "changed", string[]>,
  plannedFiles: string[],
  { dependencies }: Scan,
): PriorRound["unplanned_areas"]["items"] {
  // What changed in a manifest is told by the drift.
  const manifests = dependencies?.items.map(({ source }) => source) ?? [];
  const explained = new Set([...plannedFiles, ...manifests]);
  const folders = plannedFiles.filter((path) => path.endsWith("/"));
  const unplanned = [...added, ...changed].filter(
    (path) =>
      BUILT.has(roleOf(path)) &&
      !explained.has(path) &&
      !folders.some((folder) => path.startsWith(folder)),
  );

  const isAdded = new Set(added);
  const areas = Array.from(
    groupBy(unplanned, (path) => posix.dirname(path)),
    ([area, paths]) => {
      const count = paths.filter((path) => isAdded.has(path)).length;
      return {
        area,
        added: count,
        changed: paths.length - count,
        paths: paths.slice(0, MAX.pathsOfArea),
      };
    },
  );
  return ranked(areas, (area) => 3 * area.added + area.changed);
}
