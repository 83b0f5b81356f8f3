import { type Backend, lockStudio, transact } from "../backend/backend.ts";
import { conflict } from "../backend/refusal.ts";
import { cancelJobs, UNFINISHED } from "../jobs/jobs.ts";
import { studioRow } from "../people/studios.ts";
import { type Trust, TrustInput } from "../schemas/settings.ts";

const ALL_ON: Trust = { checks: true, reviews: true, conversations: true, coding_runs: true };

const NAMES: Record<keyof Trust, string> = {
  checks: "Codebase checks",
  reviews: "Scans and reviews",
  conversations: "Conversations",
  coding_runs: "Coding runs",
};

export async function getTrust(backend: Backend, studioId: string): Promise<Trust> {
  const { trust } = await studioRow(backend, studioId);
  return { ...ALL_ON, ...TrustInput.parse(JSON.parse(trust)) };
}

export function setTrust(backend: Backend, studioId: string, change: TrustInput): Promise<Trust> {
  return transact(backend, async (tx) => {
    await lockStudio(tx, studioId);
    const trust = { ...(await getTrust(tx, studioId)), ...change };
    await tx.db
      .updateTable("studios")
      .set({ trust: JSON.stringify(trust) })
      .where("id", "=", studioId)
      .execute();
    if (!trust.coding_runs) await cancelCodingRuns(tx, studioId);
    return trust;
  });
}

/** An agent reads and sends code for as long as it runs, so the switch stops those under way too. */
async function cancelCodingRuns(tx: Backend, studioId: string): Promise<void> {
  const underWay = await tx.db
    .selectFrom("jobs")
    .select("id")
    .where("status", "in", UNFINISHED)
    .where((where) => where.and({ studio_id: studioId, kind: "coding" }))
    .execute();
  for (const { id } of underWay) await cancelJobs(tx, "id", id);
}

/** Call it when work is requested, and again when its job starts, as the setting may have changed. */
export async function assertTrusted(
  backend: Backend,
  studioId: string,
  what: keyof Trust,
): Promise<void> {
  if ((await getTrust(backend, studioId))[what]) return;
  throw conflict(
    `${what}_off`,
    `${NAMES[what]} are turned off in this studio.`,
    "An owner can turn them on in Trust Settings.",
  );
}
