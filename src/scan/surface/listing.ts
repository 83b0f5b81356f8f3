import { groupBy, ranked, sum } from "../../base/lists.ts";
import { shortened } from "../../base/text/phrases.ts";
import { layerOfWord } from "../../code/languages/layers.ts";
import { cap } from "../cap.ts";
import { folderOf, foldersAbove, nameOf } from "../places.ts";
import type { Listing } from "../schema.ts";

/** A route, a command or a table, under the name that it is counted by. */
export interface Declared {
  /** Without one, it counts only for its file or folder. */
  name: string | undefined;
  path: string;
  line: number;
}

/** A table, or the class that stands for it. */
export interface Model extends Declared {
  name: string;
  /** How many files query it, where the code does so in SQL. */
  queries?: number;
}

const MAX = { places: 20, names: 40, name: 80 };
/** Two files of routes are often an API and a site, so with fewer each has a line of its own. */
const MIN_IN_FOLDER = 3;

/** The outermost folder that is named for an API or its commands, or else the file's own. */
export function interfaceFolderOf(path: string): string {
  const named = foldersAbove(path).findLast((folder) => layerOfWord(nameOf(folder)) === "api");
  return named ?? folderOf(path);
}

/** Splits declarations into the files and folders that get a line each. A folder ends with a slash. */
export function byPlace<Item extends { path: string }>(
  declared: readonly Item[],
  folderFor: (path: string) => string,
  minFiles = MIN_IN_FOLDER,
): [place: string, declared: Item[]][] {
  return [...groupBy(declared, ({ path }) => folderFor(path))].flatMap(([folder, inside]) => {
    const files = [...groupBy(inside, ({ path }) => path)];
    return files.length < minFiles ? files : [[`${folder}/`, inside]];
  });
}

/** The weightiest place first, and in each the weightiest name. Ties go by count, then keep their order. */
export function listingOf<Item extends Declared>(
  places: [place: string, declared: Item[]][],
  weightOf: (declared: Item) => number = () => 0,
): Listing {
  const inOrder = <Key>(groups: Iterable<[Key, Item[]]>): [Key, Item[]][] =>
    ranked(
      groups,
      ([, all]) => sum(groupBy(all, ({ name }) => name).values(), ([first]) => weightOf(first!)),
      ([, all]) => all.length,
    );
  const shown = inOrder(places);
  // The last place stands for all that are left, so that the counts add up to the whole.
  if (shown.length > MAX.places) {
    const rest = shown.splice(MAX.places - 1).flatMap(([, all]) => all);
    const common = foldersAbove(rest[0]!.path).find((folder) =>
      rest.every(({ path }) => path.startsWith(`${folder}/`)),
    );
    shown.push([`${common ?? "."}/`, rest]);
  }
  const items = shown.map(([path, all]) => {
    const names = inOrder(groupBy(all, ({ name }) => name)).flatMap(([name, alike]) =>
      name === undefined
        ? []
        : {
            name: shortened(name, MAX.name),
            path: alike[0]!.path,
            line: alike[0]!.line,
            count: alike.length,
          },
    );
    return { path, count: all.length, names: cap(names, MAX.names) };
  });
  return { items, cut: 0 };
}

/** What a file is about, by its name, or by its folder's where its own says nothing. */
export function subjectOf(path: string): string {
  const stem = nameOf(path).replace(/(?:[._-]?(?:routes?|router|controller|service))?\.\w+$/i, "");
  const isMute = /^(?:|index|mod|main|views|__init__)$/.test(stem) || layerOfWord(stem) === "api";
  return isMute ? nameOf(folderOf(path)) : stem;
}
