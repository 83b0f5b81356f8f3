import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import { badInput } from "../../base/errors.ts";
import { step } from "../../base/progress.ts";
import { oneLine, shortened } from "../../base/text/phrases.ts";
import { printableJson } from "../../base/text/printable.ts";
import { type Origin, originOf } from "../../code/repo/origin.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { packagesOf, type Plan } from "../../plan/schema.ts";
import { previousScan } from "../../review/parse.ts";
import { type ClosedRound, ROUND_FORMAT } from "./load.ts";
import { ROUND_FILE, roundFolder } from "./folders.ts";
import type { RoundPlanned } from "../../scan/rounds/schema.ts";
import { scanRepository } from "../../scan/scan.ts";
import type { Scan } from "../../scan/schema.ts";
import { plannedPackage } from "../../verify/planned.ts";
import { codeIfStillAt } from "../earlier-code.ts";
import {
  isLink,
  MARKDOWN_FILE,
  PLAN_FILE,
  prepareFolder,
  type StoredPlan,
} from "../plan/plans-folder.ts";
import { plansIn } from "../plan/stored.ts";
import { REVIEW_FILE } from "../project-folder.ts";
import { openReview, type OpenReview } from "../review/open.ts";
import { roundOf } from "../review/state.ts";
import type { RepositoryOptions } from "../workspace.ts";

export interface NextRound extends Origin {
  closed: number;
  round: number;
  /** Where the closed round's review and plans are kept. */
  kept_in: string;
  review_kept: boolean;
  plans: RoundPlanned["plans"];
}

const MAX_SCOPE = 300;

/** Closes the round, keeping its review and plans. The next one begins with a re-scan. */
export async function nextRound(options: RepositoryOptions = {}): Promise<NextRound> {
  const opened = await openReview(options);
  const { snapshot, project, stored, file } = opened;
  const number = roundOf(opened);
  const plans = plansIn(opened, options)
    .filter(({ plan }) => plan.round === number)
    .toReversed();
  const reviewed = previousScan(stored);
  const isReviewed = reviewed !== undefined && (reviewed.prior_round?.round ?? 0) === number - 1;
  if (plans.length === 0 && !isReviewed)
    throw badInput(
      "round_empty",
      `Round ${number} has neither a review nor a plan, so there is nothing to close.`,
      "Run `groundplan status` to see its next step.",
    );

  const folder = roundFolder(project.folder, number);
  prepareFolder(folder, [dirname(folder), folder, join(folder, "plans")]);
  step(options, "Measuring the code that the round was planned against");
  const first = plans[0]?.plan;
  const before = await codeIfStillAt(first?.commit ?? null, snapshot, options);
  const baseline = await baselineOf(opened, first, before, options);
  const round: ClosedRound = {
    format: ROUND_FORMAT,
    number,
    closed_at: new Date().toISOString(),
    planned: plannedIn(
      plans.map(({ plan }) => plan),
      before ?? snapshot,
    ),
    baseline: baseline && {
      git: baseline.git,
      dependencies: baseline.dependencies,
      digests: baseline.digests,
    },
  };

  if (isReviewed) copy(file, join(folder, REVIEW_FILE));
  for (const plan of plans) keepPlan(plan, folder);
  // Last, as the round counts as closed once this file is there.
  writeAtomically(join(folder, ROUND_FILE), `${printableJson(round)}\n`, { shared: true });
  return {
    closed: number,
    round: number + 1,
    kept_in: folder,
    review_kept: isReviewed,
    plans: round.planned.plans,
    ...originOf(snapshot),
  };
}

/**
 * The code that the round's first plan saw. The review may since have been brought up to date,
 * so it serves only if it is of the same commit, or if that commit is gone.
 */
async function baselineOf(
  { snapshot, stored, cache, settings }: OpenReview,
  first: Plan | undefined,
  before: Snapshot | undefined,
  options: RepositoryOptions,
): Promise<Scan | null> {
  if (first?.new_project && first.commit === null) return null;
  const reviewed = previousScan(stored);
  if (reviewed?.digests && (!before || reviewed.git?.commit === before.commit)) return reviewed;
  const scanning = { cache, contextTokens: settings.scan_context_tokens };
  return (await scanRepository(before ?? snapshot, scanning, options)).scan;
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
        files: plannedPackage(each, before).files,
        adds: each.adds,
      })),
    ),
  };
}

function keepPlan({ file }: StoredPlan, round: string): void {
  const kept = join(round, "plans", basename(dirname(file)));
  prepareFolder(kept, [kept]);
  for (const name of [PLAN_FILE, MARKDOWN_FILE]) copy(join(dirname(file), name), join(kept, name));
}

function copy(from: string, to: string): void {
  if (existsSync(from) && !isLink(from)) writeAtomically(to, readFileSync(from), { shared: true });
}
