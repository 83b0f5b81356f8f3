import { posix } from "node:path";
import { groupBy } from "../../base/lists.ts";
import { termsOf } from "../../base/text/terms.ts";
import { spreadOf } from "../../find/corpus.ts";
import { type Finding, findingAt } from "../finding.ts";
import { partsOf } from "../likeness.ts";
import type { Claims, NameClaim } from "../reading/claims.ts";
import { DEFINED, linesGiven, linkToFile, saysDefinedIn } from "../reading/name-place.ts";
import { is } from "../reading/sentences.ts";
import { type Defined, definitionsOf, membersOf } from "./definitions.ts";
import { lineWith, type Lookup, type Written } from "./lookup.ts";

interface Placed {
  claim: NameClaim;
  /** The file that the plan gives for the name. */
  home: string;
}

/** Lines shift a little as code is edited, so only a greater distance than this is a mistake. */
export const NEAR_LINES = 30;
/** A name that more files define has no one right place. */
const MAX_DEFINERS = 2;
const PASSES_ON_ALL = /^\s*(?:export \*|from \S+ import \*|pub use .*\*)/;

/** Finds the names that the code has, but not in the file or near the line that the plan gives. */
export async function wrongPlaces(
  lookup: Lookup,
  placed: readonly Placed[],
  claims: Claims,
  written: ReadonlyMap<string, Written>,
): Promise<Finding[]> {
  const texts = await lookup.lines(
    placed.flatMap(({ claim, home }) => [home, ...definersOf(lookup, claim, home)]),
  );
  const isMoved = movedBefore(claims);

  return placed.flatMap(({ claim, home }) => {
    if (isMoved(claim)) return [];
    const lines = texts.get(home)!;
    const link = linkToFile(claim);
    const found = definersOf(lookup, claim, home).flatMap((path) =>
      definitionsOf(claim.name, path, texts.get(path)!),
    );
    if (lineWith(lines, claim.name) >= 0)
      return link === "in" || link === "from"
        ? [...farFromLine(claim, home, lines), ...onlyUsedIn(claim, home, lines, found)]
        : saysDefinedIn(claim)
          ? farFromLine(claim, home, lines)
          : [];

    const isStated = link === "in" || link === "from";
    const isImplied = claim.isSure && claim.action === "change" && link !== "to";
    // The index knows no field or property as a definition.
    const cited =
      found[0]?.citation ??
      (isParticular(lookup, claim) ? written.get(claim.name)?.citation : undefined);
    if (!cited || lines.length === 0) return [];
    if (
      !isImplied &&
      !(
        isStated &&
        (claim.isSure || link === "in" || claim.action === "rely" || saysDefinedIn(claim))
      )
    )
      return [];
    // The file may have it by inheritance, or pass on all that another file exports.
    const mayHaveIt =
      (claim.holder !== undefined && lineWith(lines, claim.holder) >= 0) ||
      lines.some((line) => PASSES_ON_ALL.test(line));
    return findingAt(claim, {
      kind: "wrong_place",
      severity:
        isStated && !mayHaveIt && (claim.isSure || claim.action !== "use") ? "error" : "warning",
      subject: claim.text,
      message: `The plan looks for ${claim.text} in ${home}, but it is ${found.length > 0 ? "defined " : ""}in ${cited.path}.`,
      suggestions: [...new Set([cited.path, ...found.map(({ path }) => path)])],
      evidence: [cited, ...found.slice(1, 2).map(({ citation }) => citation)],
    });
  });
}

/** Tells whether an earlier step takes a name to another place. */
export function movedBefore({ names }: Claims): (claim: NameClaim) => boolean {
  const moving = names.filter(({ sentence }) =>
    sentence.tokens.some(({ verb, word }) => verb === "move" || /^(?:extract|copy)$/.test(word)),
  );
  const moves = groupBy(moving, ({ name }) => name);
  return ({ name, order }) => moves.get(name)?.some((move) => move.order < order) ?? false;
}

/** The files that the plan may have meant. Of many that define a long name, those beside `home`. */
function definersOf({ definers }: Lookup, { name }: NameClaim, home: string): string[] {
  const all = definers(name);
  if (all.length <= MAX_DEFINERS) return all;
  const beside = all.filter((path) => posix.dirname(path) === posix.dirname(home));
  return beside.length === 1 && partsOf(name).length > 2 ? beside : [];
}

/** A name of several words that nothing defines, such as a field's, and that few files have. */
function isParticular({ corpus, definers }: Lookup, { name }: NameClaim): boolean {
  const whole = termsOf(name).at(-1);
  return (
    whole !== undefined &&
    partsOf(name).length > 1 &&
    definers(name).length === 0 &&
    spreadOf(corpus, "body", whole.hash) <= MAX_DEFINERS
  );
}

function onlyUsedIn(
  claim: NameClaim,
  home: string,
  lines: readonly string[],
  found: readonly Defined[],
): Finding[] {
  const [only, ...others] = found;
  const isElsewhere = only !== undefined && others.length === 0 && only.path !== home;
  // With a line, the plan may well point at a call.
  if (!isElsewhere || linesGiven(claim) || membersOf(claim.name, home, lines).length > 0) return [];
  const isChanged = claim.action === "change" && claim.isSure;
  if (!saysDefinedIn(claim) && !isChanged) return [];
  const { tokens } = claim.sentence;
  const isWorkedIn = is(
    tokens[tokens.findIndex(({ reference }) => reference?.text === claim.text) - 1],
    "in",
  );
  const isSure =
    saysDefinedIn(claim) &&
    (isChanged || isWorkedIn || tokens.some(({ word }) => DEFINED.test(word)));
  return [
    findingAt(claim, {
      kind: "wrong_place",
      severity: isSure ? "error" : "warning",
      subject: claim.text,
      message: `The plan looks for ${claim.text} in ${home}, which only uses it. It is defined in ${only.path}.`,
      suggestions: [only.path],
      evidence: [only.citation],
    }),
  ];
}

function farFromLine(claim: NameClaim, home: string, lines: readonly string[]): Finding[] {
  const [first, last] = linesGiven(claim) ?? [];
  const defined = definitionsOf(claim.name, home, lines);
  if (first === undefined || last === undefined || defined.length === 0) return [];
  const near = lines.slice(Math.max(0, first - 1 - NEAR_LINES), last + NEAR_LINES);
  const isInBody = defined.some(
    ({ citation: { start } }) => start <= first && first <= endOfBody(lines, start) + NEAR_LINES,
  );
  if (isInBody || lineWith(near, claim.name) >= 0) return [];
  const { citation } = defined[0]!;
  return [
    findingAt(claim, {
      kind: "wrong_place",
      severity: "error",
      subject: claim.text,
      message: `The plan looks for ${claim.text} at line ${first} of ${home}, but it is defined at line ${citation.start}.`,
      suggestions: [`${home}:${citation.start}`],
      evidence: [citation],
    }),
  ];
}

/** The line before the next statement that is indented no further than the definition. */
function endOfBody(lines: readonly string[], start: number): number {
  const depth = lines[start - 1]!.search(/\S/);
  const next = lines.findIndex(
    (line, at) => at >= start && /^\s*\w+ \S/.test(line) && line.search(/\S/) <= depth,
  );
  return next < 0 ? lines.length : next;
}
