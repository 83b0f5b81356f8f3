import { type Case, groupBy } from "./cases.ts";
import { listedWith, type Observation } from "./observe.ts";
import { fitWeights } from "./train.ts";

const FOLDS = 5;

/** What the ranker lists for each case, with weights that were fitted on other repositories alone. */
export function crossValidate(observations: Observation[]): Map<Observation, string[]> {
  const listed = new Map<Observation, string[]>();
  for (const heldOut of foldsOf(observations)) {
    const others = observations.filter(({ repo }) => !heldOut.includes(repo));
    if (others.length === 0 || heldOut.length === 0) continue;
    const weights = fitWeights(others);
    for (const one of observations.filter(({ repo }) => heldOut.includes(repo))) {
      listed.set(one, listedWith(weights, one));
    }
  }
  return listed;
}

/** Deals the repositories out set by set, largest first, so that every fold has some of each set. */
export function foldsOf(cases: readonly Case[]): string[][] {
  const repositories = [...groupBy(cases, ({ repo }) => repo)];
  const inOrder = repositories.toSorted(
    ([a, ofA], [b, ofB]) =>
      ofA[0]!.set.localeCompare(ofB[0]!.set) || ofB.length - ofA.length || a.localeCompare(b),
  );
  return Array.from({ length: FOLDS }, (_, fold) =>
    inOrder.filter((_repository, at) => at % FOLDS === fold).map(([repo]) => repo),
  );
}
