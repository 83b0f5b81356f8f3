import { isSameTitle } from "../../find/words.ts";
import { idsAfter } from "../../plan/ids.ts";
import type { Feature } from "../../plan/schema.ts";
import type { Backend } from "../backend/backend.ts";
import type { PackageRow } from "../database/work-tables.ts";
import { loadPlan, loadWork, savePlan, workPackageOf } from "./rows.ts";

/** The ids of features that are named by id or title. A title that the plan lacks is added to it. */
export async function featureIds(
  tx: Backend,
  { intent_id, key }: PackageRow,
  names: string[],
): Promise<string[]> {
  const plan = await loadPlan(tx, intent_id);
  const features = [...plan.features];
  // The id starts with the package's key, so that it can't collide with one from a running planner.
  const nextId = idsAfter(
    `${key}-F`,
    features.map(({ id }) => id),
  );
  const ids = names.map((name) => {
    const known = features.find(({ id, title }) => id === name || isSameTitle(title, name));
    if (!known) features.push({ id: nextId(), title: name });
    return (known ?? features.at(-1)!).id;
  });
  await savePlan(tx, intent_id, { ...plan, features });
  return [...new Set(ids)];
}

export async function dropUndelivered(tx: Backend, intentId: string): Promise<void> {
  const { plan, packages } = await loadWork(tx, intentId);
  await savePlan(tx, intentId, { ...plan, features: deliveredBy(packages, plan.features) });
}

/** The features that some package delivers. Of two with the same id, the first is kept. */
export function deliveredBy(packages: PackageRow[], features: Feature[]): Feature[] {
  const wanted = new Set(packages.flatMap((row) => workPackageOf(row).features));
  return features.filter(({ id }) => wanted.delete(id));
}
