import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { IN_USERS_FOLDER } from "../base/disk/claims.ts";
import { isLink } from "../base/disk/links.ts";
import { withLockFile } from "../base/disk/lock.ts";
import { systemCode } from "../base/errors.ts";
import { type Controls, notice } from "../base/progress.ts";
import type { Home } from "../base/settings/home.ts";
import { shortHash } from "../base/text/short-hash.ts";

export interface LockTarget {
  /** What two commands must not work on at once, such as a file's path. */
  subject: string;
  /** Completes "Another command is …". */
  doing?: string;
  /** A file that commands with other homes may change too. If it is there, its folder is locked as well. */
  shared?: string;
}

/** Runs `work` under a lock, so that two commands on one subject run one after the other. */
export async function withLock<Result>(
  home: Home,
  { subject, doing, shared }: LockTarget,
  controls: Controls,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  let hasWaited = false;
  function onWait(): void {
    controls.signal?.throwIfAborted();
    if (doing && !hasWaited) notice(controls, `Another command is ${doing}. Waiting for it.`);
    hasWaited = true;
  }

  async function holding(
    folder: string,
    kind: Parameters<typeof withLockFile>[3],
    inner: () => Result | Promise<Result>,
  ): Promise<Result> {
    let hasBegun = false;
    async function begin(): Promise<Result> {
      hasBegun = true;
      return inner();
    }
    try {
      return await withLockFile(folder, onWait, begin, kind);
    } catch (error) {
      if (hasBegun || systemCode(error) === undefined) throw error;
      // If the lock can't be written, do the work without it.
      return inner();
    }
  }

  return holding(join(home.dataDir, "locks"), { subject: shortHash(subject) }, () =>
    shared !== undefined && existsSync(shared) && !isLink(dirname(shared))
      ? holding(
          dirname(shared),
          { subject: shortHash(basename(shared)), purpose: IN_USERS_FOLDER },
          work,
        )
      : work(),
  );
}
