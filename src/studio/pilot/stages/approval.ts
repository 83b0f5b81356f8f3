import { counted } from "../../../base/text/phrases.ts";
import type { Backend } from "../../backend/backend.ts";
import type { RunRow } from "../../database/run-tables.ts";
import type { PackageRow } from "../../database/work-tables.ts";
import { latestReview } from "../../work/readiness/judgements.ts";
import { loadWork, workPackageOf } from "../../work/rows.ts";
import { isFrozen, movePackage } from "../../work/states.ts";
import { type Candidate, decide } from "../holds.ts";
import { holdPackage, packagesOfRun } from "../packages.ts";
import { hasStandingApproval } from "../standing-approval.ts";
import { endStage, skipTheRest } from "../state.ts";
import type { StageStep } from "../step.ts";

/** One transaction, so it judges the packages, the points and the owner's approval as they are. */
export const approval: StageStep = ({ run, state, author, save }) =>
  save(async (tx) => {
    const { approved, held } = await decideNow(tx, run);
    const move = { state: "approved", note: "Under the owner's standing approval." } as const;
    for (const id of approved) await movePackage(tx, id, move, author);

    const waiting = held > 0 ? `, and ${held} left for a person` : "";
    const detail = `${counted(approved.length, "package")} approved${waiting}.`;
    const ended = endStage({ ...state, left: approved }, "done", detail);
    return approved.length > 0 ? ended : skipTheRest(ended, "Nothing was approved.");
  });

/** Stores why each held package is held. Returns the row ids of the others, in order. */
export async function decideNow(
  tx: Backend,
  run: RunRow,
): Promise<{ approved: string[]; held: number }> {
  const { packages, points } = await loadWork(tx, run.intent_id);
  const own = (await packagesOfRun(tx, run.id)).filter((row) => !isFrozen(row));
  const ids = new Map(own.map(({ key, id }) => [key, id]));
  const candidates: Candidate[] = [];
  for (const row of own)
    candidates.push({
      key: row.key,
      dependsOn: workPackageOf(row).depends_on,
      unready: await whyUnready(tx, row),
    });

  const { approved, held } = decide({
    mode: run.mode,
    hasStandingApproval: await hasStandingApproval(tx, run.studio_id),
    points,
    candidates,
    otherUnapproved: packages
      .filter((row) => !isFrozen(row) && !ids.has(row.key))
      .map(({ key }) => key),
  });
  for (const [key, holds] of held) await holdPackage(tx, run.id, ids.get(key)!, holds);
  return { approved: approved.map((key) => ids.get(key)!), held: held.size };
}

async function whyUnready(tx: Backend, row: PackageRow): Promise<string | null> {
  if (row.state === "draft") return "Someone took it out of review.";
  const review = await latestReview(tx, row);
  if (!review || review.out_of_date)
    return "It, or what it was judged against, has been edited since its review.";
  if (review.passed) return null;
  const reasons = [
    ...(review.scope.verdict === "sound" ? [] : [review.scope.reason]),
    ...review.ready.filter(({ verdict }) => verdict !== "met").map(({ reason }) => reason),
  ];
  return `It did not pass Review and Readiness: ${[...new Set(reasons)].join(" ")}`;
}
