import { rmSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../../base/disk/names-in.ts";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import type { Controls } from "../../base/progress.ts";
import { type Check, CheckRecord, withRejections } from "../../check/record.ts";
import { identityOf } from "../../code/repo/locate.ts";
import { folderOfRepository, recordFolder } from "../records/folder.ts";
import type { Workspace } from "../workspace.ts";

/**
 * A check is `ID.json`, written once. Rejecting its claim N adds the empty file `ID.rejected-N`.
 * As nothing is ever rewritten, two processes need no lock.
 */
export interface CheckFiles {
  resolve: (start: string) => string;
  load: (id: string) => Check;
  /** Newest first. */
  list: (controls?: Controls) => Check[];
  save: (record: CheckRecord, rejected: readonly number[]) => void;
  setRejected: (id: string, claim: number, isRejected: boolean) => void;
  remove: (id: string) => void;
}

export function checksIn({ home, snapshot }: Pick<Workspace, "home" | "snapshot">): CheckFiles {
  const records = recordFolder(folderOfRepository(home.dataDir, "checks", identityOf(snapshot)), {
    schema: CheckRecord,
    timeKey: "created_at",
    noun: "check",
    code: "check",
    command: "checks",
  });

  function setRejected(id: string, claim: number, isRejected: boolean): void {
    const marker = join(records.path, `${id}.rejected-${claim}`);
    if (isRejected) writeAtomically(marker, "");
    else rmSync(marker, { force: true });
  }

  return {
    resolve: records.resolve,
    load: (id) => withRejections(records.load(id), rejectedAmong(namesIn(records.path), id)),
    list(controls = {}) {
      const all = records.list(controls);
      const names = namesIn(records.path);
      return all.map((record) => withRejections(record, rejectedAmong(names, record.id)));
    },
    // The record is written last and removed first, so it is never seen without its rejections.
    save(record, rejected) {
      for (const claim of rejected) setRejected(record.id, claim, true);
      records.save(record.id, record);
    },
    remove(id) {
      records.remove(id);
      for (const claim of rejectedAmong(namesIn(records.path), id)) setRejected(id, claim, false);
    },
    setRejected,
  };
}

function rejectedAmong(names: string[], id: string): number[] {
  const prefix = `${id}.rejected-`;
  return names
    .filter((name) => name.startsWith(prefix))
    .map((name) => Number(name.slice(prefix.length)));
}
