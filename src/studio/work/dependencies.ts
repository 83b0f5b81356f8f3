import { badInput } from "../../base/errors.ts";
import type { WorkPackage } from "../../plan/schema.ts";
import type { Backend } from "../backend/backend.ts";
import type { PackageRow } from "../database/work-tables.ts";
import { contentColumnsOf, workPackageOf } from "./rows.ts";

/** Also changes approved packages, which would otherwise wait for ever for one that is gone. */
export async function dropDependenciesOn(
  { db }: Backend,
  rows: PackageRow[],
  gone: string[],
): Promise<void> {
  for (const row of rows) {
    const before = workPackageOf(row);
    const depends_on = before.depends_on.filter((key) => !gone.includes(key));
    if (depends_on.length === before.depends_on.length) continue;
    await db
      .updateTable("packages")
      .set({ ...contentColumnsOf({ ...before, depends_on }), version: row.version + 1 })
      .where("id", "=", row.id)
      .execute();
  }
}

/** Checks only the added dependencies, so that a planner's mistake does not block other edits. */
export function assertMayDependOn(key: string, added: string[], all: WorkPackage[]): void {
  for (const wanted of added) {
    if (!all.some(({ id }) => id === wanted))
      throw badInput(
        "dependency_unknown",
        `This plan has no package ${wanted}.`,
        "Name packages of the same intent by their keys.",
      );
    const reached = new Set([wanted]);
    for (const id of reached)
      for (const next of all.find((each) => each.id === id)?.depends_on ?? []) reached.add(next);
    if (reached.has(key))
      throw badInput(
        "dependency_cycle",
        wanted === key ? `${key} can't wait for itself.` : `${wanted} already waits for ${key}.`,
        "Neither could ever start. Remove one of the dependencies.",
      );
  }
}
