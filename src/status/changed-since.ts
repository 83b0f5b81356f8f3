import { locateAgain } from "../code/citations/dead-code.ts";
import { withoutComments } from "../code/languages/comments.ts";
import { type Change, changesBetween } from "../code/repo/history/changes.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { packagesOf, type Plan, type WorkPackage } from "../plan/schema.ts";
import { changesPlannedAs } from "../verify/judge-files.ts";
import { plannedPackage } from "../verify/planned.ts";

/** A file that a plan rests on, and that is no longer as the planner saw it. */
export interface ChangedSince extends Change {
  /** `cited`: lines that the plan quotes are gone. `planned`: it is a file that the plan means to touch. */
  as: "cited" | "planned";
  /** Empty if only something left out cites it. */
  packages: string[];
}

/**
 * Lines that only moved are no change. Without the old code, only citations can be tested, since they carry
 * their own text.
 */
export async function changedSince(
  plan: Plan,
  before: Snapshot | undefined,
  now: Snapshot,
): Promise<ChangedSince[]> {
  const changes = before ? (await changesBetween(before, now)).files : [];
  const packages = packagesOf(plan);
  const planned = packages.flatMap((each) =>
    plannedPackage(each, before ?? now)
      .files.flatMap((file) => changesPlannedAs(file, changes))
      .map((change) => ({ change, id: each.id })),
  );
  const cited = [...packages.flatMap(citationsOf), ...leftOutCitations(plan)];
  const pathToday = (path: string): string =>
    changes.find(({ from }) => from === path)?.path ?? path;

  const paths = [...planned.map(({ change }) => change.path), ...cited.map(({ path }) => path)];
  const [olds, texts] = await Promise.all([before?.read(paths), now.read(paths.map(pathToday))]);
  const found = new Map<string, ChangedSince>();
  function note(change: Change, as: ChangedSince["as"], id: string | undefined): void {
    const entry = found.get(change.path) ?? { ...change, as, packages: [] };
    if (id !== undefined && !entry.packages.includes(id)) entry.packages.push(id);
    found.set(change.path, entry);
  }

  for (const { path, quote, start, id } of cited) {
    const today = pathToday(path);
    const text = texts.get(today);
    if (typeof text === "object" || now.hides(path)) continue;
    if (text === undefined) note({ path, how: "removed" }, "cited", id);
    else if (!locateAgain(text, { path: today, quote, start }))
      note({ path: today, how: "changed" }, "cited", id);
  }
  for (const { change, id } of planned) {
    const [old, text] = [olds?.get(change.path), texts.get(change.path)];
    const onlyMoved =
      typeof old === "string" &&
      typeof text === "string" &&
      codeIn(change.path, old) === codeIn(change.path, text);
    if (!onlyMoved) note(change, "planned", id);
  }
  return [...found.values()];
}

type Cited = { path: string; quote: string; start: number; id?: string };

function citationsOf({ id, approach }: WorkPackage): Cited[] {
  const citations = approach?.builds_on.flatMap((claim) => claim.citations) ?? [];
  return citations.map((citation) => ({ ...citation, id }));
}

function leftOutCitations({ left_out }: Plan): Cited[] {
  return left_out.flatMap(({ citations }) => citations);
}

function codeIn(path: string, text: string): string {
  return withoutComments(path, text)
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .toSorted()
    .join("\n");
}
