import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import { messageOf } from "../../base/errors.ts";
import { type Controls, notice } from "../../base/progress.ts";
import {
  type Cache,
  type CacheSubject,
  entryDirectory,
  keepWithinCap,
  prepareEntry,
  touchEntry,
} from "./cache.ts";

/** One value in the repository's cache entry. Losing it costs speed, never the answer. */
export interface Slot<Value> {
  read: () => Value | undefined;
  write: (value: Value) => void;
}

const CHECKSUM_LENGTH = 64;

/** The checksum covers `key`, so what was stored under another key reads as nothing. */
export function cacheSlot<Value>(
  { cache, location, controls }: { cache: Cache; location: CacheSubject; controls: Controls },
  name: string,
  key: string,
): Slot<Value> {
  const directory = entryDirectory(cache, location);
  const file = join(directory, name);
  const checksumOf = (json: string | Buffer): string =>
    createHash("sha256").update(key).update(json).digest("hex");

  return {
    read() {
      try {
        const bytes = readFileSync(file);
        const json = bytes.subarray(CHECKSUM_LENGTH);
        if (bytes.toString("latin1", 0, CHECKSUM_LENGTH) !== checksumOf(json)) return undefined;
        touchEntry(directory);
        // oxlint-disable-next-line typescript/no-unsafe-return -- The checksum shows that `write` wrote it.
        return JSON.parse(json.toString());
      } catch {
        return undefined;
      }
    },
    write(value) {
      try {
        const json = JSON.stringify(value);
        prepareEntry(cache, location);
        writeAtomically(file, checksumOf(json) + json, { disposable: true });
        keepWithinCap(cache);
      } catch (error) {
        notice(
          controls,
          `The cache of ${name.replace("-", " ")} could not be saved (${messageOf(error)}). Set GROUNDPLAN_HOME to a folder with room that you can write to.`,
        );
      }
    },
  };
}
