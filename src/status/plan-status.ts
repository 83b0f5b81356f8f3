import type { Snapshot } from "../code/repo/snapshot.ts";
import { type PlanningOutcome, packagesOf, type Plan } from "../plan/schema.ts";
import { type CodeAt, ifStillAt } from "../verify/base.ts";
import { type ChangedSince, changedSince } from "./changed-since.ts";

export interface PlanStatus {
  id: string;
  title: string;
  round: number;
  outcome: PlanningOutcome;
  packages: { id: string; title: string; affected: boolean }[];
  /** Empty for a plan of a closed round, which is not compared. */
  changed: ChangedSince[];
  /** `citations`: its commit is gone or it had none, so its planned files could not be compared. */
  compared: "files" | "citations" | "nothing";
  commit: string | null;
  created_at: string;
}

/** Whether a plan still holds, and which of its packages are affected by changes since. */
export async function planStatus(
  plan: Plan,
  round: number,
  now: Snapshot,
  codeAt: CodeAt,
): Promise<PlanStatus> {
  const isOpen = plan.round >= round;
  const before = isOpen ? await ifStillAt(plan.commit, now, codeAt) : undefined;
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
