import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isLink } from "../../base/disk/links.ts";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import { printableJson } from "../../base/text/printable.ts";
import { type Origin, originOf } from "../../code/repo/origin.ts";
import { roundReviewed } from "../../review/state.ts";
import type { RoundPlanned } from "../../scan/rounds/schema.ts";
import { assertClosable, closeRound } from "../../status/close-round.ts";
import { ifStillAt } from "../../verify/base.ts";
import { earlierCode } from "../earlier-code.ts";
import { plansIn } from "../plan/find-plan.ts";
import { MARKDOWN_FILE, PLAN_FILE, prepareFolder, type StoredPlan } from "../plan/plans-folder.ts";
import { REVIEW_FILE } from "../project-folder.ts";
import { openReview } from "../review/open.ts";
import { roundOf } from "../review/state.ts";
import type { RepositoryOptions } from "../workspace.ts";
import { ROUND_FILE, roundFolder } from "./folders.ts";

export interface NextRound extends Origin {
  closed: number;
  round: number;
  /** Where the closed round's review and plans are kept. */
  kept_in: string;
  review_kept: boolean;
  plans: RoundPlanned["plans"];
}

/** Closes the round, keeping its review and plans. The next one begins with a re-scan. */
export async function nextRound(options: RepositoryOptions = {}): Promise<NextRound> {
  const opened = await openReview(options);
  const { snapshot, project, stored, file, cache, settings } = opened;
  const number = roundOf(opened);
  const plans = plansIn(opened, options)
    .filter(({ plan }) => plan.round === number)
    .toReversed();
  const closing = { number, plans: plans.map(({ plan }) => plan), stored };
  assertClosable(closing);

  const folder = roundFolder(project.folder, number);
  prepareFolder(folder, [dirname(folder), folder, join(folder, "plans")]);
  const commit = plans[0]?.plan.commit ?? null;
  const before = await ifStillAt(commit, snapshot, earlierCode(snapshot, options));
  const scanning = { cache, contextTokens: settings.scan_context_tokens };
  const round = await closeRound(closing, { before, now: snapshot }, scanning, options);

  const isReviewed = roundReviewed(stored) === number;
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

function keepPlan({ file }: StoredPlan, round: string): void {
  const kept = join(round, "plans", basename(dirname(file)));
  prepareFolder(kept, [kept]);
  for (const name of [PLAN_FILE, MARKDOWN_FILE]) copy(join(dirname(file), name), join(kept, name));
}

function copy(from: string, to: string): void {
  if (existsSync(from) && !isLink(from)) writeAtomically(to, readFileSync(from), { shared: true });
}
