import { join } from "node:path";
import { withLockFile } from "../base/disk/lock.ts";
import { systemCode } from "../base/errors.ts";
import { type Controls, notice } from "../base/progress.ts";
import type { Home } from "../base/settings/home.ts";
import { shortHash } from "../base/text/short-hash.ts";

export interface Contested {
  /** What two commands must not work on at once, such as a file's path. */
  subject: string;
  /** Completes "Another command is …". */
  doing?: string;
}

/** Two commands on one subject give what they would give one after the other. */
export async function withLock<Result>(
  home: Home,
  { subject, doing }: Contested,
  controls: Controls,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  let [hasWaited, hasBegun] = [false, false];
  function onWait(): void {
    controls.signal?.throwIfAborted();
    if (doing && !hasWaited) notice(controls, `Another command is ${doing}. Waiting for it.`);
    hasWaited = true;
  }
  async function begin(): Promise<Result> {
    hasBegun = true;
    return work();
  }

  const name = shortHash(subject);
  try {
    return await withLockFile(join(home.dataDir, "locks"), onWait, begin, { subject: name });
  } catch (error) {
    if (hasBegun || systemCode(error) === undefined) throw error;
    // A home that can't be written to must not cost the work itself.
    return work();
  }
}
