import { type Finding, findingAt } from "../finding.ts";
import { partsOf } from "../likeness.ts";
import type { Claims, NameClaim } from "../reading/claims.ts";
import { declarationsOf, lineageOf } from "./classes.ts";
import { type Defined, definitionsOf } from "./definitions.ts";
import { lineWith, type Lookup } from "./lookup.ts";
import { movedBefore } from "./wrong-place.ts";

/** Ways for a class to have members that it does not declare. */
const HAS_UNDECLARED =
  /__getattr|__call|__get\b|method_missing|define_method|setattr\(|Object\.assign\(|\.prototype\b|new Proxy\b|\bDeref\b|\blombok\b/;

/** Finds each `Class.member` whose member is not in that class of the project, but in one other. */
export async function wrongClasses(
  lookup: Lookup,
  suspects: readonly NameClaim[],
  claims: Claims,
): Promise<Finding[]> {
  const isMoved = movedBefore(claims);
  const findings: Finding[] = [];
  for (const claim of suspects) {
    const { owner, name, text } = claim;
    if (owner === undefined || partsOf(name).length < 2 || isMoved(claim)) continue;
    const found = await onlyDefinitionOf(lookup, name);
    if (!found?.owner) continue;
    const named = await declarationsOf(lookup, owner);
    if (named.length === 0 || named.some(({ lines }) => lineWith(lines, name) >= 0)) continue;
    const right = await declarationsOf(lookup, found.owner);
    if (right.length === 0 || (await areKin(lookup, owner, found.owner))) continue;
    // A library's base class may have the member too, and the plan may tie the two classes together.
    const mayHaveIt =
      named.some(
        ({ parents, lines }) =>
          parents.length > 0 || lines.some((line) => HAS_UNDECLARED.test(line)),
      ) ||
      right.some(({ isShared }) => isShared) ||
      claims.names.some((other) => other.name === found.owner);
    findings.push(
      findingAt(claim, {
        kind: "wrong_place",
        severity: claim.isSure && claim.action !== "use" && !mayHaveIt ? "error" : "warning",
        subject: text,
        message: `The plan looks for ${name} in ${owner}, but it is defined in ${found.owner}, in ${found.path}.`,
        suggestions: [found.owner + /[^\w$]+[\w$]+$/.exec(text)![0]],
        evidence: [found.citation],
      }),
    );
  }
  return findings;
}

async function onlyDefinitionOf(lookup: Lookup, name: string): Promise<Defined | undefined> {
  const [path, ...others] = lookup.definers(name);
  if (path === undefined || others.length > 0) return undefined;
  const lines = (await lookup.lines([path])).get(path)!;
  // One that calls its parent's overrides a member that other classes inherit.
  if (lines.some((line) => /\b(?:super|parent|base)\b/.test(line) && line.includes(name)))
    return undefined;
  const found = definitionsOf(name, path, lines);
  return found.every(({ owner }) => owner === found[0]!.owner) ? found[0] : undefined;
}

async function areKin(lookup: Lookup, a: string, b: string): Promise<boolean> {
  return (await lineageOf(lookup, a)).has(b) || (await lineageOf(lookup, b)).has(a);
}
