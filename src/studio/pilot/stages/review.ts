import { counted } from "../../../base/text/phrases.ts";
import type { Backend } from "../../backend/backend.ts";
import { judgePackage, latestReview, storeJudgement } from "../../work/readiness/judgements.ts";
import { isFrozen, movePackage } from "../../work/states.ts";
import { packagesOfRun } from "../packages.ts";
import { endStage } from "../state.ts";
import type { StageStep } from "../step.ts";

/** One package a step. One that the planning check questions is reviewed like any other. */
export const review: StageStep = async (context) => {
  const { backend, run, state, author } = context;
  const all = await packagesOfRun(backend, run.id);
  const [row, ...later] = all.filter((each) => state.left.includes(each.id) && !isFrozen(each));
  if (!row)
    return context.save(async (tx) => endStage(state, "done", await summaryOfReviews(tx, run.id)));

  const doing = `Reviewing ${row.key}, ${all.indexOf(row) + 1} of ${all.length}`;
  /** People go on working, and may have removed it or approved it themselves. */
  const isStillOpen = async (tx: Backend): Promise<boolean> =>
    (await packagesOfRun(tx, run.id)).some((each) => each.id === row.id && !isFrozen(each));
  if (state.doing !== doing)
    await context.save(async (tx) => {
      if (await isStillOpen(tx)) await movePackage(tx, row.id, { state: "in_review" }, author);
      return { ...state, doing };
    });

  const judgement = await judgePackage(backend, row.id, await context.modelAskingOnce(), context);
  return context.save(async (tx) => {
    if (await isStillOpen(tx)) await storeJudgement(tx, judgement, author);
    return { ...state, doing, left: later.map(({ id }) => id) };
  });
};

async function summaryOfReviews(tx: Backend, runId: string): Promise<string> {
  const rows = await packagesOfRun(tx, runId);
  let ready = 0;
  for (const row of rows) if ((await latestReview(tx, row))?.passed) ready++;
  return `${ready} of ${counted(rows.length, "package")} passed.`;
}
