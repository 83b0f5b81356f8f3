import { existsSync, statSync } from "node:fs";
import { readSmallFile } from "../../base/disk/read-bounded.ts";
import { GroundplanError } from "../../base/errors.ts";
import { type Controls, notice } from "../../base/progress.ts";

/** The files of one kind of record, some of which may be damaged or in a later format. */
export interface RecordFiles<T> {
  files: string[];
  load: (file: string) => T;
  timeOf: (record: T) => string;
  /** The JSON key of that time, to find it in a file that can't be loaded. */
  timeKey: string;
}

interface Unreadable {
  file: string;
  error: GroundplanError;
}

/** Newest first. A file that can't be read is named in a notice, and left as it is. */
export function newestFirst<T>(source: RecordFiles<T>, controls: Controls): T[] {
  const { records, unreadable } = loadAll(source);
  for (const { error } of unreadable) notice(controls, `${error.message} ${error.hint}`);
  return records;
}

/** Fails if an unreadable file may be the newest, so that an older record is never returned in its place. */
export function newest<T>(source: RecordFiles<T>): T | undefined {
  const { records, unreadable } = loadAll(source);
  const [record] = records;
  const time = record === undefined ? -Infinity : Date.parse(source.timeOf(record));
  const rival = unreadable.find(({ file }) => latestPossibleTime(file, source.timeKey) >= time);
  if (!rival) return record;
  const { fault, code, message, hint } = rival.error;
  const wayOut = record === undefined ? "" : " To use an older one, give its id.";
  throw new GroundplanError(fault, code, message, hint + wayOut);
}

function loadAll<T>({ files, load, timeOf }: RecordFiles<T>): {
  records: T[];
  unreadable: Unreadable[];
} {
  const records: T[] = [];
  const unreadable: Unreadable[] = [];
  for (const file of files) {
    try {
      records.push(load(file));
    } catch (error) {
      if (!(error instanceof GroundplanError)) throw error;
      // Another command may have just removed it.
      if (existsSync(file)) unreadable.push({ file, error });
    }
  }
  records.sort((a, b) => Date.parse(timeOf(b)) - Date.parse(timeOf(a)));
  return { records, unreadable };
}

/** The time that the file still states, or else when it was last written. */
function latestPossibleTime(file: string, timeKey: string): number {
  try {
    const stated = readSmallFile(file)
      .toString()
      .matchAll(new RegExp(`"${timeKey}"\\s*:\\s*"([^"]+)"`, "g"));
    const times = Array.from(stated, ([, time = ""]) => Date.parse(time)).filter(Number.isFinite);
    return times.length > 0 ? Math.max(...times) : statSync(file).mtimeMs;
  } catch {
    return Infinity;
  }
}
