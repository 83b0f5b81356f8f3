import { groupBy, interleave, ranked, sum } from "../../base/lists.ts";
import { counted, grouped } from "../../base/text/phrases.ts";
import { languageOf } from "../../code/languages/names.ts";
import { groupOf, MAX_MAIN } from "../entry-groups.ts";
import type { Module } from "../modules.ts";
import { foldersAbove } from "../places.ts";
import type { Block, EntryPoint } from "../schema.ts";
import { listed, type Section, section } from "./section.ts";

type Graph = Block<"graph">;

export interface StructureLimits {
  entryPoints: number;
  loadBearing: number;
  modules: number;
  /** Modules that are only named. */
  others: number;
}

const MAX = { beside: 2, lesserEntryPoints: 3, uses: 3 };
/** A framework loads the rest by name, so a smaller reach would make a whole server look trivial. */
const MIN_REACH = 5;
/** Much imports these, and they tell a newcomer least. */
const UTILITY =
  /(?:^|\/)(?:_?utils?|helpers?|icons|i18n|typing|version|components\/(?:ui|hooks))[./]/i;

export function structureSections(graph: Graph, limits: StructureLimits): Section[] {
  const hasParts = graph.modules.items.length > 1;
  return [loadSection(graph, limits), ...(hasParts ? [modulesSection(graph, limits)] : [])];
}

/**
 * The main entry points, and a few routes unless they have a section or are a library's. Beside a program, most
 * libraries are only its parts. Scripts are shown only where there is nothing else.
 */
export function startsSection(
  { entry_points: { items, cut } }: Graph,
  hasRoutes: boolean,
  { entryPoints: limit }: StructureLimits,
): Section {
  const main = items.filter((entry) => groupOf(entry) === "main");
  const programs = main.filter(({ kind }) => kind !== "library");
  const ofKind = (wanted: string): EntryPoint[] => items.filter(({ kind }) => kind === wanted);
  const best = [
    ...programs,
    ...ofKind("library").slice(0, programs.length > 0 ? MAX.beside : undefined),
    ...(main.length > 0 && (hasRoutes || programs.length === 0)
      ? []
      : ofKind("route").slice(0, MAX.beside)),
  ];
  // The kinds take turns, so that a front end's bundles can't crowd out the command line.
  const fitting = interleave([...groupBy(programs, ({ kind }) => kind).values()]).slice(0, limit);
  const shown =
    best.length > 0
      ? best.filter((entry) => !programs.includes(entry) || fitting.includes(entry)).slice(0, limit)
      : items.slice(0, MAX.lesserEntryPoints);
  // Counted with the main ones, every page and script would pass for another program.
  const hasAllMain = main.length > 0 && main.length < MAX_MAIN;
  const rest = main.filter((entry) => !shown.includes(entry));
  const more = hasAllMain ? rest.length : cut + items.length - shown.length;
  const table = section(
    "Where it starts",
    ["File", "Kind", "Reach", "Known from"],
    shown.map(({ path, kind, reaches, why }) => [
      path,
      kind,
      reaches >= MIN_REACH ? `reaches ${grouped(reaches)}` : "",
      why,
    ]),
    { cut: more },
  );
  const areLibraries = hasAllMain && more > 0 && rest.every(({ kind }) => kind === "library");
  return areLibraries ? { ...table, note: `And ${grouped(more)} more in libraries.` } : table;
}

function isTelling({ path }: { path: string }): boolean {
  return !UTILITY.test(path);
}

function loadSection({ load_bearing }: Graph, limits: StructureLimits): Section {
  // The languages take turns, so that a front end can't crowd out its server.
  const byLanguage = groupBy(load_bearing, ({ path }) => languageOf(path));
  const inTurn = [...byLanguage.values()].map((files) => ranked(files, isTelling));
  const telling = ranked(interleave(inTurn), isTelling).slice(0, limits.loadBearing);
  const rows = load_bearing
    .filter((file) => telling.includes(file))
    .map(({ path, fan_in, fan_in_through_index: more }) => [
      path,
      `used by ${counted(fan_in, "file")}${more ? ` (up to ${grouped(more)} more via its index)` : ""}`,
    ]);
  return section("What it rests on", ["File", "Consumers"], rows);
}

function modulesSection({ modules: { items, cut } }: Graph, limits: StructureLimits): Section {
  const linesBelow = ({ path }: Module): number =>
    sum(items, (other) =>
      other.path !== path && foldersAbove(other.path).includes(path) ? other.lines : 0,
    );
  /** It is only what its subfolders leave over. */
  const isRest = (module: Module): boolean => linesBelow(module) > module.lines;
  const shown = items.slice(0, limits.modules).toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const others = items.slice(limits.modules).filter((module) => !isRest(module));
  const named = new Set([...shown, ...others].map(({ path }) => path));
  // Without its row, "uses internal" would seem to mean the whole folder.
  const nameOf = (path: string): string => {
    if (named.has(path)) return shortName(path, items);
    return path === "." ? "other code" : `some of ${shortName(path, items)}`;
  };
  const rows = shown.map((module) => {
    const imported = ranked(mostImportedBy(module), ([other]) => named.has(other));
    const used = imported.slice(0, MAX.uses).map(([other]) => nameOf(other));
    if (imported.length > used.length) used.push("…");
    return [
      `${module.path}/`,
      counted(module.lines, "line") + (linesBelow(module) > 0 ? " + inner modules" : ""),
      used.length > 0 ? `uses ${used.join(", ")}` : "",
    ];
  });
  const names = others.map(({ path }) => shortName(path, items));
  const unnamed = cut + items.length - named.size;
  return {
    ...section("Main modules", ["Folder", "Size", "Imports"], rows),
    note: names.length > 0 ? `Also: ${listed(names, limits.others, unnamed)}.` : "",
  };
}

export function mostImportedBy({ imports }: Module): [path: string, edges: number][] {
  return ranked(Object.entries(imports), ([, edges]) => edges);
}

/** The shortest suffix of a module's path that is unique. */
export function shortName(path: string, modules: readonly { path: string }[]): string {
  if (path === ".") return "the root";
  const parts = path.split("/");
  const endings = parts.map((_, count) => parts.slice(-count - 1).join("/"));
  const isOwn = (ending: string): boolean =>
    ending !== "src" &&
    !modules.some((other) => other.path !== path && `/${other.path}`.endsWith(`/${ending}`));
  return endings.find(isOwn) ?? path;
}
