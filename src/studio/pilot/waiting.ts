import { z } from "zod";
import type { Backend } from "../backend/backend.ts";
import type { PackageRow } from "../database/work-tables.ts";
import { UNFINISHED } from "../jobs/jobs.ts";
import { UNDER_WAY } from "../run-limits/run-rows.ts";
import type { PackageState } from "../schemas/packages.ts";
import { Hold, type RunPackage, type Waiting } from "../schemas/runs.ts";
import { listRuns } from "./list-runs.ts";

const MAX_LISTED = 1000;
const Holds = z.array(Hold);

/** Why a package waits, if no run gave a reason or a person has moved it since. */
const DEFAULT_HOLDS: Partial<Record<PackageState, Hold>> = {
  in_review: { code: "in_review", message: "It is in review, and waits for approval." },
  approved: { code: "not_dispatched", message: "It is approved, and waits to be dispatched." },
  dispatched: {
    code: "dispatched",
    message:
      "No coding run is under way for it. It waits for its work to be handed back, or to be accepted as done.",
  },
};

/** Keeps only those of a run's reasons that still apply in the package's state. */
export function withHolds(
  row: Pick<PackageRow, "id" | "key" | "title" | "state"> & { holds: string | null },
): RunPackage {
  const { id, key, title, state: status } = row;
  const holds = Holds.parse(JSON.parse(row.holds ?? "[]")).filter(({ code }) => {
    if (code === "semi_autonomous") return status === "draft";
    if (code === "not_dispatched") return status === "approved";
    return status === "draft" || status === "in_review";
  });
  return { id, key, title, status, holds };
}

/** Packages that only a person can move on, and runs that failed or reached their limit. */
export async function getWaiting(backend: Backend, studioId: string): Promise<Waiting> {
  const rows = await backend.db
    .selectFrom("packages")
    .innerJoin("intents", "intents.id", "packages.intent_id")
    .leftJoin("run_packages as last", (join) =>
      join.onRef("last.package_id", "=", "packages.id").on("last.run_id", "=", (query) =>
        query
          .selectFrom("run_packages")
          .select(({ fn }) => fn.max("run_packages.run_id").as("run_id"))
          .whereRef("run_packages.package_id", "=", "packages.id"),
      ),
    )
    .leftJoin("runs", "runs.id", "last.run_id")
    .select(["packages.id", "key", "packages.title", "packages.state", "packages.intent_id"])
    .select(["intents.title as intent_title", "last.run_id", "last.holds"])
    .where("packages.studio_id", "=", studioId)
    .where("packages.state", "!=", "done")
    .where("packages.id", "not in", (query) =>
      query
        .selectFrom("coding_runs")
        .innerJoin("jobs", "jobs.id", "coding_runs.id")
        .select("coding_runs.package_id")
        .where("jobs.status", "in", UNFINISHED)
        .where("jobs.studio_id", "=", studioId),
    )
    .where((where) => where("packages.state", "!=", "draft").or("last.holds", "!=", "[]"))
    .where((where) => where("runs.id", "is", null).or("runs.status", "not in", UNDER_WAY))
    .orderBy("packages.id")
    .limit(MAX_LISTED)
    .execute();
  const packages = rows.flatMap((row) => {
    const shown = withHolds(row);
    const usual = DEFAULT_HOLDS[row.state];
    const holds = shown.holds.length === 0 && usual ? [usual] : shown.holds;
    const intent = { id: row.intent_id, title: row.intent_title };
    return holds.length > 0 ? [{ ...shown, holds, intent, run_id: row.run_id }] : [];
  });

  const halted = await listRuns(
    backend,
    (where) =>
      where.and([
        where("runs.studio_id", "=", studioId),
        where("runs.status", "in", ["stopped", "failed"]),
        where.not(
          where.exists(
            where
              .selectFrom("runs as later")
              .select("later.id")
              .whereRef("later.intent_id", "=", "runs.intent_id")
              .whereRef("later.id", ">", "runs.id"),
          ),
        ),
      ]),
    MAX_LISTED,
  );
  return {
    packages,
    runs: halted.filter(({ problem }) => problem?.code !== "stopped").toReversed(),
  };
}
