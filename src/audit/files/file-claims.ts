import { posix } from "node:path";
import { groupBy, uniqueBy } from "../../base/lists.ts";
import type { Block } from "../reading/blocks.ts";
import type { Claims, PathClaim } from "../reading/claims.ts";
import { is, type Sentence } from "../reading/sentences.ts";
import type { Layout } from "./layout.ts";
import { type Resolved, resolvePath } from "./resolve.ts";

export type FileClaim = PathClaim & Resolved;

/** Each path of a plan, with what it stands for in the snapshot. */
export function fileClaims(layout: Layout, claims: Claims): FileClaim[] {
  const isShownToChange = changedByContext(claims);
  return claims.paths.flatMap((written) => {
    const claim: PathClaim =
      written.action === "place" && isShownToChange(written)
        ? { ...written, action: "change", isSure: true }
        : written;
    return resolvePath(layout, claim.text, claim).map((resolved) => ({ ...claim, ...resolved }));
  });
}

/** A sentence may leave open whether a file is new, while the lines around it order a change. */
function changedByContext({ sentences, names }: Claims): (claim: PathClaim) => boolean {
  const ordersChange = ({ tokens }: Sentence): boolean =>
    !tokens[0]!.isInflected &&
    /^(?:update|modify|change|edit|fix|refactor|replace|remove|extend)$/.test(tokens[0]!.word);
  const changing = new Set<Block | undefined>();
  const firstBelow = new Map<Block | undefined, Sentence>();
  for (const { sentence } of sentences) {
    if (ordersChange(sentence)) changing.add(sentence.block);
    if (!firstBelow.has(sentence.block.parent)) firstBelow.set(sentence.block.parent, sentence);
  }
  // "Add a field to the `Entry` struct in X."
  const holding = new Map(
    names
      .filter(({ action, isSure }) => action === "change" && isSure)
      .map(({ sentence, path }) => [sentence, path]),
  );

  return (claim) => {
    const { block, tokens } = claim.sentence;
    if (holding.get(claim.sentence) === claim.text) return true;
    const standsAlone = tokens.every((token) =>
      token.reference === undefined
        ? token.word === ":" || is(token, "file")
        : token.reference.text === claim.text,
    );
    const below = firstBelow.get(block);
    const isLabelled = is(tokens[0], "file") && tokens[0]!.word !== "files";
    return (
      standsAlone &&
      ((isLabelled && changing.has(block.parent)) || (below !== undefined && ordersChange(below)))
    );
  };
}

/** A line that only lists a file does not create it. */
export function isListing({ sentence }: FileClaim): boolean {
  return !sentence.tokens.some(
    (token) =>
      token.verb === "create" ||
      token.verb === "build" ||
      token.verb === "add" ||
      token.verb === "move" ||
      is(token, "new"),
  );
}

/**
 * Gives the order of the first of these claims that is about a claim's file, however much of its
 * path each one writes. It is infinite if none is.
 */
export function firstAmong(files: readonly FileClaim[]): (claim: FileClaim) => number {
  const inOrder = files.toSorted((a, b) => a.order - b.order);
  const byName = groupBy(
    uniqueBy(inOrder, ({ path }) => path),
    ({ path }) => posix.basename(path),
  );
  return ({ path }) =>
    byName
      .get(posix.basename(path))
      ?.find(
        (other) => `/${other.path}`.endsWith(`/${path}`) || `/${path}`.endsWith(`/${other.path}`),
      )?.order ?? Infinity;
}
