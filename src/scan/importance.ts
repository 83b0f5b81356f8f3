import { ranked, sum } from "../base/lists.ts";
import { ENTRY_KINDS } from "../code/languages/manifests/declared.ts";
import type { CodeFile } from "./code/measure-code.ts";
import { type Found, groupOf, MAX_MAIN } from "./entry-groups.ts";
import {
  consumersThroughIndex,
  type Graph,
  indexesOf,
  isThinIndex,
  loadedBy,
  reachedFrom,
} from "./graph.ts";
import type { EntryPoint } from "./schema.ts";

/** Which files matter most, by the graph. */
export interface Importance {
  /** The main ways in come first, then routes, then scripts. */
  entryPoints: EntryPoint[];
  /** How many more there are. */
  unlisted: number;
  reached: ReadonlySet<string>;
  /** Every file, the most depended-on first. */
  byFanIn: CodeFile[];
  loadBearing: CodeFile[];
}

const LOAD_BEARING = 10;
const MAX_LISTED = { main: MAX_MAIN, route: 5, settings: 2, script: 5, subpackage: 3 };
/** Each costs a walk of the graph. */
const MAX_WALKS = 400;
/** Imports miss what a framework loads by name, so an unreached file is ranked lower and not dropped. */
const UNREACHED_WEIGHT = 0.5;

export function importanceOf(graph: Graph, found: readonly Found[]): Importance {
  const starts = found.map(({ path }) => path);
  const ownStarts = starts.filter((path) => graph.product.has(path));
  const reached = reachedFrom(graph, ownStarts.length > 0 ? ownStarts : starts);
  const entryPoints = listed(graph, found);

  const weight = ({ path }: CodeFile): number =>
    loadOn(graph, path) * (reached.has(path) ? 1 : UNREACHED_WEIGHT);
  const fanIn = ({ path }: CodeFile): number => graph.consumersOf(path).length;
  const byFanIn = ranked(
    graph.files.values(),
    ({ path }) => graph.product.has(path),
    weight,
    fanIn,
    ({ lines }) => lines,
  );
  const candidates = byFanIn.filter(
    (file) => graph.product.has(file.path) && fanIn(file) > 0 && !isThinIndex(file),
  );
  return {
    entryPoints,
    unlisted: found.length - entryPoints.length,
    reached,
    byFanIn,
    loadBearing: ranked(
      candidates.slice(0, LOAD_BEARING),
      (file) => fanIn(file) + consumersThroughIndex(graph, file.path).length,
    ),
  };
}

function listed(graph: Graph, found: readonly Found[]): EntryPoint[] {
  return Object.entries(MAX_LISTED).flatMap(([group, limit]) => {
    const members = found.filter((entry) => groupOf(entry) === group);
    const measured = ranked(members, ({ path }) => graph.importsOf(path).length)
      .slice(0, MAX_WALKS)
      .map((entry) => ({ ...entry, reaches: loadedBy(graph, entry.path).size - 1 }));
    return ranked(
      measured,
      ({ path }) => graph.product.has(path),
      ({ path }) => !path.endsWith(".sh"),
      ({ kind }) => -ENTRY_KINDS.indexOf(kind),
      ({ isLesser }) => !isLesser,
      ({ reaches }) => reaches,
    )
      .slice(0, limit)
      .map(({ path, kind, why, reaches }) => ({ path, kind, why, reaches }));
  });
}

/**
 * How much of the product depends on a file. Importers such as migrations and examples don't count. An index
 * file's importers are shared among the files that it re-exports, by how much each exports.
 */
function loadOn(graph: Graph, path: string): number {
  const direct = (file: string): number =>
    graph.consumersOf(file).filter((consumer) => graph.product.has(consumer)).length;
  const offer = (file: string): number =>
    1 + graph.files.get(file)!.definitions.filter(({ isPublic }) => isPublic).length;
  const handedOn = (index: string): number =>
    (direct(index) * offer(path)) / sum(graph.importsOf(index), offer);
  return direct(path) + sum(indexesOf(graph, path), handedOn);
}
