import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { peerEnvironment } from "../peers.ts";
import type { Case } from "../search/cases.ts";
import { git } from "../speed/trees.ts";

/** What `codegraph explore` prints for a case, on a checkout of its commit. */
export function codegraphExplore({ commit, intent }: Case, clone: string, peers: string): string {
  const home = mkdtempSync(join(tmpdir(), "groundplan-bench-"));
  const tree = join(home, "tree");
  const codegraph = (...args: string[]): string =>
    execFileSync("codegraph", args, {
      cwd: tree,
      env: peerEnvironment(peers, home),
      encoding: "utf8",
      stdio: "pipe",
    });
  try {
    git(".", "clone", "--quiet", "--shared", "--no-checkout", clone, tree);
    git(tree, "checkout", "--quiet", "--detach", commit);
    codegraph("init", "-y", ".");
    return codegraph("explore", "--", intent);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
