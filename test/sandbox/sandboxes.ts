import { readdirSync, readFileSync } from "node:fs";
import { obstacleToBubblewrap } from "../../src/code/sandbox/bubblewrap/probe.ts";
import { openSandbox } from "../../src/code/sandbox/sandbox.ts";
import { openWorkspace } from "../../src/local/workspace.ts";
import { folder } from "../support/folders.ts";

export const KINDS = ["bubblewrap", "just-bash"] as const;

export function needsKind({ skip }, kind) {
  const obstacle = kind === "bubblewrap" && obstacleToBubblewrap();
  skip(Boolean(obstacle), `bubblewrap cannot be used, as ${obstacle && obstacle.cause}`);
}

/** A sandbox over a repository, as a conversation would open it. */
export async function sandboxOver(repo, { home = folder(), ref = "", ...rest } = {}) {
  const workspace = await openWorkspace({
    repo,
    ref: ref || undefined,
    env: { GROUNDPLAN_HOME: home },
  });
  return openSandbox(workspace.snapshot, { directory: workspace.home.cacheDir, ...rest });
}

/** The ids of this machine's processes whose command line holds `mark`. Linux only. */
export function processesWith(mark) {
  return readdirSync("/proc").filter((id) => {
    try {
      return /^\d+$/.test(id) && readFileSync(`/proc/${id}/cmdline`, "utf8").includes(mark);
    } catch {
      return false;
    }
  });
}
