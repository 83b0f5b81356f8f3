import { z } from "zod";
import { Approach, Feature, Point, Removed, type Work, WorkPackage } from "../../plan/schema.ts";
import type { Backend } from "../backend/backend.ts";
import { found } from "../backend/refusal.ts";
import { newId } from "../database/values.ts";
import type { PackageRow, WorkstreamRow } from "../database/work-tables.ts";
import { LeftOut, Planned } from "../schemas/work.ts";

// Converts between an intent's rows and the core's plan, in which a row's `key` is its id.

const Lists = z.object({
  features: z.array(Feature),
  left_out: z.array(LeftOut),
  planned_anyway: z.array(LeftOut),
  removed: z.array(Removed),
  planned: Planned.nullable(),
});

export interface StoredPlan extends z.infer<typeof Lists> {
  connection_id: string | null;
  last_workstream: number;
  last_package: number;
}

export interface StoredWork {
  plan: StoredPlan;
  workstreams: WorkstreamRow[];
  /** In the plan's order. */
  packages: PackageRow[];
  points: Point[];
}

export async function loadWork(backend: Backend, intentId: string): Promise<StoredWork> {
  const { db } = backend;
  const plan = await loadPlan(backend, intentId);
  const workstreams = await db
    .selectFrom("workstreams")
    .selectAll()
    .where("intent_id", "=", intentId)
    .orderBy("position")
    .orderBy("id")
    .execute();
  const packages = await db
    .selectFrom("packages")
    .selectAll()
    .where("intent_id", "=", intentId)
    .orderBy("position")
    .orderBy("id")
    .execute();
  return {
    plan,
    workstreams,
    packages: workstreams.flatMap(({ id }) => packages.filter((row) => row.workstream_id === id)),
    points: await loadPoints(backend, intentId),
  };
}

/** An intent that has no work yet has an empty plan. */
export async function loadPlan({ db }: Backend, intentId: string): Promise<StoredPlan> {
  const row = await db
    .selectFrom("plans")
    .selectAll()
    .where("intent_id", "=", intentId)
    .executeTakeFirst();
  return {
    connection_id: row?.connection_id ?? null,
    last_workstream: row?.last_workstream ?? 0,
    last_package: row?.last_package ?? 0,
    features: Lists.shape.features.parse(JSON.parse(row?.features ?? "[]")),
    left_out: Lists.shape.left_out.parse(JSON.parse(row?.left_out ?? "[]")),
    planned_anyway: Lists.shape.planned_anyway.parse(JSON.parse(row?.planned_anyway ?? "[]")),
    removed: Lists.shape.removed.parse(JSON.parse(row?.removed ?? "[]")),
    planned: Lists.shape.planned.parse(JSON.parse(row?.planned ?? "null")),
  };
}

export async function savePlan({ db }: Backend, intentId: string, plan: StoredPlan): Promise<void> {
  const columns = {
    ...plan,
    features: JSON.stringify(plan.features),
    left_out: JSON.stringify(plan.left_out),
    planned_anyway: JSON.stringify(plan.planned_anyway),
    removed: JSON.stringify(plan.removed),
    planned: plan.planned && JSON.stringify(plan.planned),
  };
  await db
    .insertInto("plans")
    .values({ ...columns, intent_id: intentId })
    .onConflict((clash) => clash.column("intent_id").doUpdateSet(columns))
    .execute();
}

export async function loadPoints({ db }: Backend, intentId: string): Promise<Point[]> {
  const rows = await db
    .selectFrom("points")
    .select("point")
    .where("intent_id", "=", intentId)
    .orderBy("id")
    .execute();
  return rows.map(({ point }) => Point.parse(JSON.parse(point)));
}

export async function savePoints({ db }: Backend, intentId: string, all: Point[]): Promise<void> {
  await db.deleteFrom("points").where("intent_id", "=", intentId).execute();
  const rows = [...new Set(all.map((point) => JSON.stringify(Point.parse(point))))].map(
    (point) => ({ id: newId(), intent_id: intentId, point }),
  );
  if (rows.length > 0) await db.insertInto("points").values(rows).execute();
}

export async function packageRow({ db }: Backend, id: string): Promise<PackageRow> {
  return found(await db.selectFrom("packages").selectAll().where("id", "=", id).executeTakeFirst());
}

export async function workstreamRow({ db }: Backend, id: string): Promise<WorkstreamRow> {
  return found(
    await db.selectFrom("workstreams").selectAll().where("id", "=", id).executeTakeFirst(),
  );
}

export function workOf({ plan, workstreams, packages }: StoredWork): Work {
  const { features, left_out, planned_anyway, removed, last_package } = plan;
  return {
    features,
    left_out,
    planned_anyway,
    removed,
    last_package,
    workstreams: workstreams.map(({ id, key, title, summary }) => ({
      id: key,
      title,
      summary,
      packages: packages.filter((row) => row.workstream_id === id).map(workPackageOf),
    })),
  };
}

export function workPackageOf({ key, title, content, approach }: PackageRow): WorkPackage {
  return WorkPackage.parse({
    ...JSON.parse(content),
    id: key,
    title,
    ...(approach !== null && { approach: Approach.parse(JSON.parse(approach)) }),
  });
}

export type ContentColumns = Pick<PackageRow, "title" | "content" | "approach">;

/** The columns that hold a package's content. Equal packages give equal text, so it can be compared. */
export function contentColumnsOf(workPackage: WorkPackage): ContentColumns {
  const { id: _, title, approach, ...content } = WorkPackage.parse(workPackage);
  return {
    title: storable(title),
    content: JSON.stringify(content),
    approach: approach ? JSON.stringify(approach) : null,
  };
}

export function hasSameContent(a: ContentColumns, b: ContentColumns): boolean {
  return a.title === b.title && a.content === b.content && a.approach === b.approach;
}

/** PostgreSQL can't store a NUL, and a model can write one. */
export function storable(text: string): string {
  return text.replaceAll("\0", "\uFFFD");
}
