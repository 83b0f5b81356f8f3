import type { Controls } from "../base/progress.ts";
import type { Cache, CacheSubject } from "../code/index/cache.ts";
import { cacheSlot, type Slot } from "../code/index/slot.ts";
import type { Evidence, Scan } from "./schema.ts";

/** A repository's latest scan: the cached result if nothing has changed, and otherwise the next scan's baseline. */
export interface LastScan {
  /** All that the scan depended on, our own version included. Null if files changed while it ran. */
  key: string | null;
  scan: Scan;
  evidence: Evidence;
  edges: [string, string][];
}

/** Every version writes to the same slot, so that an upgrade keeps the baseline. */
export function lastScanSlot(
  cache: Cache,
  location: CacheSubject,
  controls: Controls,
): Slot<LastScan> {
  return cacheSlot({ cache, location, controls }, "last-scan", "");
}

/** Another version may have written it. Validating is left till now, as Zod is slow to load. */
export async function scanIn(last: LastScan | undefined): Promise<Scan | undefined> {
  return last && (await import("./schema.ts")).Scan.safeParse(last.scan).data;
}
