import { remembered } from "../base/lists.ts";
import type { FileFacts } from "../code/languages/facts.ts";
import { under } from "../code/repo/full-path.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import type { Parsed } from "../scan/code/link-files.ts";
import type { Holder } from "./holders.ts";
import type { Found } from "./places.ts";
import { isReachedBy, qualifierOf } from "./qualifiers.ts";

/** Parsing takes about a second a megabyte. Files past this are judged by the look of their lines. */
const MAX_PARSED_BYTES = 250_000;
const DECLARES = /\b(?:def|class|function|func|fn|fun|struct) (?:self\.)?$/;

/**
 * Lets the parsers settle which places are definitions. Where several files define a name, import
 * edges tell which of them each use means. Each list is the places of one name.
 */
export async function resolved(snapshot: Snapshot, lists: Found[][]): Promise<Found[][]> {
  if (!snapshot.parts) return resolvedIn(snapshot, lists);
  // Imports resolve within one repository, from its own root.
  const all = lists.map((): Found[] => []);
  for (const { name, snapshot: own } of snapshot.parts) {
    const shares = lists.map((list) =>
      list
        .filter(({ holder }) => holder.path === `${name}/${holder.ownPath}`)
        .map((found) => ({ ...found, place: { ...found.place, path: found.holder.ownPath } })),
    );
    for (const [at, list] of (await resolvedIn(own, shares)).entries()) {
      for (const { place, ...found } of list) {
        const home = place.defined_in && { defined_in: `${name}/${place.defined_in}` };
        all[at]!.push({ ...found, place: { ...under(name, place), ...home } });
      }
    }
  }
  return all;
}

async function resolvedIn(snapshot: Snapshot, lists: Found[][]): Promise<Found[][]> {
  const parse = parserFor(snapshot);
  const settled: Found[][] = [];
  for (const list of lists) {
    const facts = await parse(list.filter(mayDefine));
    settled.push(list.map((found) => byParser(found, facts.get(found.place.path)?.facts)));
  }

  const ambiguous = settled.filter((list) => definersIn(list).length > 1);
  if (ambiguous.length === 0) return settled;
  const parsed = await parse(ambiguous.flat().filter(({ place }) => !place.in_comment));
  const { linkFiles } = await import("../scan/code/link-files.ts");
  const inOrder = [...parsed.values()].toSorted((a, b) => (a.path < b.path ? -1 : 1));
  const { edges } = await linkFiles(snapshot, inOrder);
  return settled.map((list) => (ambiguous.includes(list) ? attributed(list, edges) : list));
}

function definersIn(list: readonly Found[]): string[] {
  const definitions = list.filter(({ kind }) => kind === "definition");
  return [...new Set(definitions.map(({ place }) => place.path))];
}

/**
 * A definition that the quick patterns miss opens a body, as a Java method with no modifier does,
 * or follows a keyword, as `valid?` and names in other scripts do.
 */
function mayDefine({ kind, holder, place, spelling }: Found): boolean {
  const before = place.quote.slice(0, place.quote.indexOf(spelling));
  const opensBody = /^[\w\s<>[\],*&:]+[ *&]$/.test(before) && /\(.*[{(),]\s*$/.test(place.quote);
  const isLikely = opensBody || DECLARES.test(before);
  return kind === "definition" || (holder.role === "source" && !place.in_comment && isLikely);
}

function byParser(found: Found, facts: FileFacts | undefined): Found {
  if (!facts || facts.hasSyntaxErrors || found.holder.role !== "source") return found;
  const isDefinition = facts.definitions.some(
    ({ name, line }) => line === found.place.start && name === found.spelling,
  );
  if (isDefinition) return { ...found, kind: "definition" };
  // The parsers list no local names or properties, and nothing in a string is a definition.
  return found.kind === "definition"
    ? { ...found, kind: isInString(found) ? "use" : "field" }
    : found;
}

/** In a string of several lines, an odd number of its marks stands above the line. */
function isInString({ holder, place }: Found): boolean {
  const above = holder
    .code()
    .slice(0, place.start - 1)
    .join("\n");
  return ["`", '"""'].some((mark) => above.split(mark).length % 2 === 0);
}

function attributed(list: readonly Found[], edges: readonly [string, string][]): Found[] {
  const definitions = list.filter(({ kind }) => kind === "definition");
  const holders = new Set(list.map(({ place }) => place.path));
  const imported = (path: string): string[] =>
    edges.flatMap(([from, to]) => (from === path && holders.has(to) ? [to] : []));

  function meantBy(found: Found, qualifier: string | undefined): string | undefined {
    // A file that defines `getCart` may still mean another's `Cart`.
    const alike = definitions.filter(({ spelling }) => spelling === found.spelling);
    const candidates = alike.length > 0 ? alike : definitions;
    const named = definersIn(candidates.filter((one) => isReachedBy(qualifier, one)));
    if (named.length === 1) return named[0];

    // The file's own definition, then one that it imports, then one that reaches it by a re-export.
    // After a qualifier, as in `store.save`, its own is no likelier than an imported one.
    const { path } = found.place;
    const direct = imported(path);
    const near = qualifier === undefined ? [[path], direct] : [[path, ...direct]];
    const definers = definersIn(candidates);
    const nearest = [...near, direct.flatMap(imported)]
      .map((ring) => definers.filter((definer) => ring.includes(definer)))
      .find((ring) => ring.length > 0);
    return nearest?.length === 1 ? nearest[0] : undefined;
  }
  const meant = new Map<string, string>();
  return list.map((found) => {
    const { place, spelling } = found;
    const qualifier = qualifierOf(found);
    const key = `${qualifier} ${spelling} ${place.path}`;
    const defined_in = remembered(meant, key, () => meantBy(found, qualifier) ?? "");
    return defined_in ? { ...found, place: { ...place, defined_in } } : found;
  });
}

/** Parses the files of some places, while the budget lasts, and gives all that it has parsed so far. */
function parserFor(snapshot: Snapshot): (places: readonly Found[]) => Promise<Map<string, Parsed>> {
  const parsed = new Map<string, Parsed>();
  const tried = new Set<Holder>();
  let room = MAX_PARSED_BYTES;

  return async (places) => {
    const isTest = ({ holder }: Found): number => Number(holder.role === "test");
    for (const { holder } of places.toSorted((a, b) => isTest(a) - isTest(b))) {
      if (tried.has(holder)) continue;
      tried.add(holder);
      const [{ dialectOf }, { parseFile }] = await Promise.all([
        import("../code/languages/table.ts"),
        import("../code/languages/parse.ts"),
      ]);
      const path = holder.ownPath;
      const [language, text] = [dialectOf(path)?.language, holder.lines.join("\n")];
      if (!language || text.length > room) continue;
      room -= text.length;
      const facts = await parseFile(path, text);
      const file = snapshot.files.find((listed) => listed.path === path)!;
      if (!("problem" in facts))
        parsed.set(path, { ...file, language, isTargetOnly: false, facts });
    }
    return parsed;
  };
}
