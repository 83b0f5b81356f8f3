import { step } from "../base/progress.ts";
import { citationStandings, outOfDate } from "../check/standing.ts";
import { checksFolder, loadChecks } from "../check/stored.ts";
import { identityOf } from "../code/repo/locate.ts";
import { type Origin, originOf } from "../code/repo/origin.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { titleOf } from "../find/intent.ts";
import { type Outcome, packagesOf, type Plan } from "../plan/schema.ts";
import { type ChangedSince, changedSince } from "../status/changed-since.ts";
import type { ListedCheck } from "./check/stored.ts";
import { codeIfStillAt } from "./earlier-code.ts";
import { plansIn } from "./plan/stored.ts";
import { openReview, scanSince } from "./review/open.ts";
import { type ReviewState, reviewStateOf, roundOf } from "./review/state.ts";
import type { RepositoryOptions } from "./workspace.ts";
import { type NextStep, nextStep } from "../status/next-step.ts";

export interface PlanStatus {
  id: string;
  title: string;
  round: number;
  outcome: Outcome;
  packages: { id: string; title: string; affected: boolean }[];
  /** Empty for a plan of a closed round, which is not compared. */
  changed: ChangedSince[];
  /** `citations`: its commit is gone or it had none, so its planned files could not be compared. */
  compared: "files" | "citations" | "nothing";
  commit: string | null;
  created_at: string;
}

export interface CheckStatus extends Pick<
  ListedCheck,
  "id" | "title" | "verdict" | "read_by" | "out_of_date" | "created_at"
> {
  /** Files from which lines that it quotes are gone. */
  changed: string[];
}

export interface Status extends Origin {
  round: number;
  review: ReviewState & { code_changed: boolean };
  /** Newest first. */
  plans: PlanStatus[];
  checks: CheckStatus[];
  next: NextStep;
}

/** Where planning stands in this repository, and the one next step. Asks no model. */
export async function status(options: RepositoryOptions = {}): Promise<Status> {
  const opened = await openReview(options);
  const { snapshot, stored, home } = opened;
  const round = roundOf(opened);
  const stock = plansIn(opened, options).map(({ plan }) => plan);

  step(options, "Comparing plans and checks with the code");
  const plans: PlanStatus[] = [];
  for (const plan of stock) plans.push(await planStatus(plan, round, snapshot, options));

  const checks: CheckStatus[] = [];
  for (const check of loadChecks(checksFolder(home.dataDir, identityOf(snapshot)), options)) {
    const { id, intent, verdict, read_by, created_at } = check;
    const gone = (await citationStandings(check, snapshot)).filter(
      (each) => each.status === "gone",
    );
    checks.push({
      id,
      title: titleOf(intent),
      verdict,
      read_by,
      out_of_date: outOfDate(check, check.ref === null ? { branch: snapshot.branch } : {}),
      changed: [...new Set(gone.map(({ path }) => path))],
      created_at,
    });
  }

  const isNewProject = stock.some((plan) => plan.round === round && plan.new_project);
  const review = {
    ...reviewStateOf(opened, { isNewProject }),
    code_changed:
      stored.state === "current" && !(await scanSince(opened, options)).scan.delta?.unchanged,
  };
  const standing = { round, review, plans, checks };
  return { ...standing, next: nextStep(standing), ...originOf(snapshot) };
}

async function planStatus(
  plan: Plan,
  round: number,
  now: Snapshot,
  options: RepositoryOptions,
): Promise<PlanStatus> {
  const isOpen = plan.round >= round;
  const before = isOpen ? await codeIfStillAt(plan.commit, now, options) : undefined;
  const changed = isOpen ? await changedSince(plan, before, now) : [];
  return {
    id: plan.id,
    title: plan.intent.title,
    round: plan.round,
    outcome: plan.planning_check.outcome,
    packages: packagesOf(plan).map(({ id, title }) => ({
      id,
      title,
      affected: changed.some(({ packages }) => packages.includes(id)),
    })),
    changed,
    compared: before ? "files" : isOpen ? "citations" : "nothing",
    commit: plan.commit,
    created_at: plan.created_at,
  };
}
