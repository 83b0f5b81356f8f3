import { bytesUnder } from "../../../base/disk/files-under.ts";
import type { GitResult } from "../git.ts";
import { discard, type Mirror, removeUnfinished } from "./mirror.ts";
import { callRemote, type Remote } from "./remote.ts";

const FETCH = [
  "fetch",
  "--progress",
  "--force",
  "--prune",
  "--no-tags",
  "--no-recurse-submodules",
  "--no-write-fetch-head",
];
const WEIGH_EVERY_MS = 100;
const PERCENT_DONE = /(Receiving objects|Resolving deltas): +(\d+)%[^\r\n]*[\r\n]$/;

/** One `git fetch`, with progress, stopped as soon as it has brought more than the limit. */
export async function download(
  mirror: Mirror,
  remote: Remote,
  refspecs: string[],
  depth: number,
): Promise<GitResult | "too_large"> {
  const { root, git, maxBytes, controls } = mirror;
  const before = bytesUnder(root);
  const received = (): number => Math.max(0, bytesUnder(root) - before);
  const limit = new AbortController();
  const scales = setInterval(() => received() > maxBytes && limit.abort(), WEIGH_EVERY_MS);

  function report(stderr: string): void {
    const [, phase, percent] = PERCENT_DONE.exec(stderr) ?? [];
    if (!phase) return;
    const amount = `${phase.toLowerCase()} ${percent}%, ${(received() / 2 ** 20).toFixed(1)} MB`;
    controls.onProgress?.({ kind: "step", message: `Fetching ${remote.address.name}: ${amount}` });
  }

  try {
    const signal = AbortSignal.any([limit.signal, ...(git.signal ? [git.signal] : [])]);
    const args = [...FETCH, `--depth=${depth}`, "--", remote.url, ...refspecs];
    const outcome = await callRemote({ ...git, signal }, remote, args, report);
    if (received() <= maxBytes) return outcome;
  } catch (error) {
    if (!limit.signal.aborted) throw error;
  } finally {
    clearInterval(scales);
    removeUnfinished(mirror);
  }
  // On a fast connection the download can finish between two size checks.
  if (received() > maxBytes) discard(mirror);
  return "too_large";
}
