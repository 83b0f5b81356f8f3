import type { Snapshot } from "../code/repo/snapshot.ts";
import type { CodeAt } from "../verify/base.ts";
import { openWorkspace, type RepositoryOptions } from "./workspace.ts";

/** Opens the snapshot's repository and folder at other refs. A hosted one is fetched. */
export function earlierCode(now: Snapshot, options: RepositoryOptions): CodeAt {
  return async (ref) => (await openWorkspace({ ...options, ref }, now.folder)).snapshot;
}
