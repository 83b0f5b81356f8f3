import { badInput } from "../base/errors.ts";
import { type Controls, step } from "../base/progress.ts";
import { oneLine, shortened } from "../base/text/phrases.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { packagesOf, type Plan } from "../plan/schema.ts";
import { previousScan, type StoredReview } from "../review/parse.ts";
import { roundReviewed } from "../review/state.ts";
import { type ClosedRound, ROUND_FORMAT } from "../scan/rounds/closed.ts";
import type { RoundPlanned } from "../scan/rounds/schema.ts";
import { scanRepository, type ScanSettings } from "../scan/scan.ts";
import type { Scan } from "../scan/schema.ts";
import { plannedPackage } from "../verify/planned.ts";

export interface OpenRound {
  number: number;
  /** Oldest first. */
  plans: Plan[];
  stored: StoredReview;
}

interface Code {
  /** At the commit of the round's first plan, if that is still in the repository. */
  before: Snapshot | undefined;
  now: Snapshot;
}

const MAX_SCOPE = 300;

export function assertClosable({ number, plans, stored }: OpenRound): void {
  if (plans.length === 0 && roundReviewed(stored) !== number)
    throw badInput(
      "round_empty",
      `Round ${number} has neither a review nor a plan, so there is nothing to close.`,
      "Run `groundplan status` to see its next step.",
    );
}

/** Records what a round planned, and the code that it was planned against. */
export async function closeRound(
  round: OpenRound,
  code: Code,
  scanning: ScanSettings,
  controls: Controls,
): Promise<ClosedRound> {
  step(controls, "Measuring the code that the round was planned against");
  const baseline = await baselineOf(round, code, scanning, controls);
  return {
    format: ROUND_FORMAT,
    number: round.number,
    closed_at: new Date().toISOString(),
    planned: plannedIn(round.plans, code.before ?? code.now),
    baseline: baseline && {
      git: baseline.git,
      dependencies: baseline.dependencies,
      pipelines: baseline.pipelines,
      digests: baseline.digests,
    },
  };
}

/**
 * The scan of the code that the round's first plan saw. The review may since have been brought up
 * to date, so its scan is used only if it is of the same commit, or if that commit is gone.
 */
async function baselineOf(
  { plans: [first], stored }: OpenRound,
  { before, now }: Code,
  scanning: ScanSettings,
  controls: Controls,
): Promise<Scan | null> {
  if (first?.new_project && first.commit === null) return null;
  const reviewed = previousScan(stored);
  if (reviewed?.digests && (!before || reviewed.git?.commit === before.commit)) return reviewed;
  return (await scanRepository(before ?? now, scanning, controls)).scan;
}

function plannedIn(plans: Plan[], before: Snapshot): RoundPlanned {
  const within = (plan: Plan, id: string): string => (plans.length > 1 ? `${plan.id}/${id}` : id);
  return {
    plans: plans.map(({ id, intent }) => ({ id, title: intent.title })),
    features: plans.flatMap((plan) =>
      plan.features.map(({ id, title }) => ({ id: within(plan, id), title })),
    ),
    packages: plans.flatMap((plan) =>
      packagesOf(plan).map((each) => ({
        id: within(plan, each.id),
        title: each.title,
        scope: shortened(oneLine(each.scope), MAX_SCOPE),
        features: each.features.map((id) => within(plan, id)),
        files: plannedPackage(each, before).files.map(({ path }) => path),
        adds: each.adds,
      })),
    ),
  };
}
