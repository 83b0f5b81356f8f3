import { rm } from "node:fs/promises";
import { join } from "node:path";
import { namesIn } from "../../base/disk/names-in.ts";
import type { Backend } from "../backend/backend.ts";
import type { Config } from "../backend/config.ts";
import type { JobRow } from "../database/tables.ts";

/** Each attempt has a folder of its own, as the one before may not have noticed that it is over. */
export function folderOf(config: Config, job: Pick<JobRow, "id" | "attempt">): string {
  return join(parentFolder(config), nameOf(job));
}

/** An agent may leave what can't be removed. Maintenance then tries again, and logs why. */
export function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** Removes the clones that no attempt is using: after a crash, a cancel or a disconnect. */
export async function clearClones({ db, config }: Backend): Promise<void> {
  const parent = parentFolder(config);
  const here = namesIn(parent);
  if (here.length === 0) return;
  const running = await db
    .selectFrom("jobs")
    .select(["id", "attempt"])
    .where("status", "=", "running")
    .where("kind", "=", "coding")
    .execute();
  const inUse = new Set(running.map(nameOf));
  await Promise.all(
    here.filter((name) => !inUse.has(name)).map((name) => removeFolder(join(parent, name))),
  );
}

function nameOf({ id, attempt }: Pick<JobRow, "id" | "attempt">): string {
  return `${id}-${attempt}`;
}

function parentFolder({ home }: Config): string {
  return join(home.cacheDir, "coding");
}
