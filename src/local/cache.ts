import { listEntries, removeEntry } from "../code/index/cache.ts";
import { listSandboxes, removeSandboxes } from "../code/sandbox/maintenance.ts";
import { type HomeOptions, openHome } from "./workspace.ts";

export interface CacheReport {
  directory: string;
  bytes: number;
  max_bytes: number;
  /** The most recently used comes first, and is the last to be evicted. */
  entries: {
    kind: "index" | "mirror";
    repository: string | null;
    bytes: number;
    used_at: string;
  }[];
  /** These expire when idle, and count neither in `bytes` nor against the cap. */
  sandboxes: {
    repository: string;
    commit: string | null;
    dirty: boolean;
    /** How many conversations and plans have it. */
    owners: number;
    bytes: number;
    used_at: string;
  }[];
}

export async function showCache(options: HomeOptions = {}): Promise<CacheReport> {
  const { cache } = await openHome(options);
  const entries = listEntries(cache);
  return {
    directory: cache.directory,
    bytes: entries.reduce((sum, { bytes }) => sum + bytes, 0),
    max_bytes: cache.maxBytes,
    entries: entries.map(({ kind, repository, bytes, usedAt }) => ({
      kind,
      repository,
      bytes,
      used_at: usedAt.toISOString(),
    })),
    sandboxes: listSandboxes(cache.directory).map(
      ({ repository, commit, dirty, owners, bytes, usedAt }) => ({
        repository,
        commit,
        dirty,
        owners,
        bytes,
        used_at: new Date(usedAt).toISOString(),
      }),
    ),
  };
}

/** Removes every index, mirror and sandbox. Stored checks and settings stay. */
export async function clearCache(
  options: HomeOptions = {},
): Promise<{ removed: number; mirrors: number; sandboxes: number; bytes: number }> {
  const { cache } = await openHome(options);
  const entries = listEntries(cache);
  const sandboxes = listSandboxes(cache.directory);
  for (const entry of entries) removeEntry(entry);
  await removeSandboxes(cache.directory);
  return {
    removed: entries.length + sandboxes.length,
    mirrors: entries.filter(({ kind }) => kind === "mirror").length,
    sandboxes: sandboxes.length,
    bytes: [...entries, ...sandboxes].reduce((sum, { bytes }) => sum + bytes, 0),
  };
}
