import { rm } from "node:fs/promises";
import { join } from "node:path";
import { namesIn } from "../../base/disk/names-in.ts";
import type { Cache } from "../../code/index/cache.ts";
import type { Backend } from "../backend/backend.ts";
import type { Config } from "../backend/config.ts";
import type { ConnectionRow } from "../database/tables.ts";

/**
 * All that a machine holds of one connection's repository (mirror, index, sandboxes) is in one
 * folder, which no other connection shares, even for the same address.
 */

type ConnectionKey = Pick<ConnectionRow, "id" | "generation">;

export function folderName({ id, generation }: ConnectionKey): string {
  return `${id}-${generation}`;
}

export function cacheOf(config: Config, connection: ConnectionKey): Cache {
  return {
    directory: join(parentFolder(config), folderName(connection)),
    maxBytes: config.settings.cache_max_mb * 1024 * 1024,
  };
}

/** The cache folder of every connection that has one on this machine. */
export function cacheDirectories(config: Config): string[] {
  return namesIn(parentFolder(config)).map((name) => join(parentFolder(config), name));
}

/**
 * Removes this machine's copies of what was disconnected anywhere. The records are kept for good,
 * for a machine that was off, and for a job that wrote once more before it stopped.
 */
export async function clearDisconnected({ db, config, log }: Backend): Promise<void> {
  const parent = parentFolder(config);
  const here = namesIn(parent);
  if (here.length === 0) return;
  const gone = await db.selectFrom("disconnects").selectAll().where("folder", "in", here).execute();
  for (const { folder, connection_id } of gone) {
    await rm(join(parent, folder), { recursive: true, force: true, maxRetries: 3 });
    log({ level: "info", event: "copies_cleared", connection: connection_id });
  }
}

function parentFolder({ home }: Config): string {
  return join(home.cacheDir, "studio");
}
