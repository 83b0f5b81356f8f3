import { basename } from "node:path";
import { identityOf } from "./locate.ts";
import type { Snapshot } from "./snapshot.ts";

/** What every result says about the code that it came from. */
export interface Origin {
  /** The repository's folder on this machine, or its address if it is hosted. */
  repository: string;
  /** The folder inside it that the reading was narrowed to. */
  folder: string | null;
  branch: string | null;
  /** Null outside git, and before the first commit. */
  commit: string | null;
  /** Whether the files differ from that commit. */
  dirty: boolean;
}

export function originOf(snapshot: Snapshot): Origin {
  const { folder, branch, commit, dirty } = snapshot;
  return { repository: identityOf(snapshot), folder, branch, commit, dirty };
}

/** Such as "shop, main at 1a2b3c4 with uncommitted changes". */
export function describeOrigin({ repository, folder, branch, commit, dirty }: Origin): string {
  const name = basename(repository) + (folder === null ? "" : ` (only ${folder}/)`);
  if (commit === null)
    return branch === null ? `${name}, not under git` : `${name}, ${branch} with no commit yet`;
  const revision = `${branch === null ? "commit" : `${branch} at`} ${commit.slice(0, 7)}`;
  return `${name}, ${revision}${dirty ? " with uncommitted changes" : ""}`;
}
