import { posix } from "node:path";
import { escaped } from "../base/text/matchers.ts";
import { baseName } from "../code/index/fields.ts";
import { inSameRepository, ownPath } from "../code/repo/full-path.ts";
import type { Corpus } from "../find/corpus.ts";
import { distinct, followNames } from "./follow-name.ts";
import { type Holder, holdersOf } from "./holders.ts";
import { resolved } from "./namesakes.ts";
import { type Found, placeAt, placesIn } from "./places.ts";
import { isReachedBy, qualifierOf } from "./qualifiers.ts";
import { spellingsOf } from "./spellings.ts";

const MAX_NAMES = 24;
/** Such a file is known by its folder's name. */
const ANONYMOUS = /^(?:index|__init__|mod|main)$/;
const IMPORTS =
  /\b(?:import|from|require|require_relative|use|using|include|extends|render|mod|src|href)\b/;

/** What a file defines, where that is used, and the lines that import or include the file. */
export async function followFile(corpus: Corpus, own: Holder): Promise<Found[]> {
  const extents = own.extents();
  const isNested = (head: number): boolean =>
    extents.some((other) => other.head < head && head <= other.end);
  // A member of one word, such as `save`, can't be told from every other by its name.
  const names = extents
    .filter(({ name, head }) => !isNested(head) || spellingsOf(name).isCompound)
    .toSorted((a, b) => Number(isNested(a.head)) - Number(isNested(b.head)))
    .map(({ name }) => name);
  const sought = [...new Set(names)].slice(0, MAX_NAMES);

  const followed = await followNames(corpus, sought);
  const asDefined = followed.map(({ found }, at) =>
    found.filter(({ spelling }) => spelling === sought[at]),
  );
  const isBeside = (path: string): boolean =>
    inSameRepository(corpus.index.snapshot, own.path, path);
  const importing = (await linesNaming(corpus, own.path)).filter(({ place }) =>
    isBeside(place.path),
  );
  const importers = new Set(importing.map(({ place }) => place.path));
  const isNeighbour = (path: string): boolean => posix.dirname(path) === posix.dirname(own.path);

  const uses = (await resolved(corpus.index.snapshot, asDefined)).flatMap((list, at) => {
    const { isCompound } = spellingsOf(sought[at]!);
    const hasNamesake = list.some(
      ({ kind, place: { path } }) => kind !== "use" && path !== own.path && isBeside(path),
    );
    const isDistinctive = !hasNamesake && isCompound;
    const here = list.filter(({ kind, place }) => kind !== "use" && place.path === own.path);
    return list.filter((found) => {
      const { path, defined_in } = found.place;
      // Another repository can't import the file. It shares the name, even where it defines it.
      if (!isBeside(path)) return isCompound;
      if (found.kind !== "use" || path === own.path) return false;
      if (defined_in !== undefined) return defined_in === own.path;
      const qualifier = qualifierOf(found);
      if (here.some((definition) => isReachedBy(qualifier, definition))) return true;
      return isDistinctive || importers.has(path) || (!hasNamesake && isNeighbour(path));
    });
  });
  const definitions = extents.map(({ name, head }): Found => ({
    holder: own,
    place: placeAt(own, head),
    spelling: name,
    kind: "definition",
  }));
  return distinct([...definitions, ...uses.map(asUse), ...importing]);
}

async function linesNaming(corpus: Corpus, path: string): Promise<Found[]> {
  const [file = "", folder = ""] = ownPath(corpus.index.snapshot, path).split("/").toReversed();
  const stem = file.startsWith(".") ? file : baseName(path).replace(/\..*/, "");
  const name = ANONYMOUS.test(stem) && folder !== "" ? folder : stem;
  const pattern = spellingsOf(name).whole;
  // A file's name is often an ordinary word, so only the files that may refer to it are read.
  const referring = new RegExp(`${escaped(file)}|${IMPORTS.source}.{0,300}?${escaped(name)}`, "g");
  const [holders = []] = await holdersOf(corpus, [{ name, pattern: referring }]);
  return holders
    .filter((holder) => holder.path !== path)
    .flatMap((holder) => placesIn(holder, pattern))
    .filter(({ place: { path: from, quote }, spelling }) => {
      const namesIt = quote.includes(file) || (spelling === name && IMPORTS.test(quote));
      return namesIt && mayMean(path, from, quote, name);
    })
    .map(asUse);
}

function asUse(found: Found): Found {
  return { ...found, kind: "use" };
}

/** A line that gives a relative path, or a folder, must give this file's and not a namesake's. */
function mayMean(path: string, from: string, line: string, name: string): boolean {
  const written = line.match(/[\w@~./\\-]+/g)?.findLast((token) => token.includes(name)) ?? name;
  const before = written.slice(0, written.lastIndexOf(name));
  const folder = posix.dirname(path.slice(0, path.lastIndexOf(name) + name.length));
  if (/^\.\.?\//.test(before)) return posix.join(posix.dirname(from), before, ".") === folder;
  const parent = /(\w[\w-]*)[./\\]$/.exec(before)?.[1];
  return parent === undefined || folder.toLowerCase().endsWith(parent.toLowerCase());
}
