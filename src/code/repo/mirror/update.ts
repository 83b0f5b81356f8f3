import { existsSync } from "node:fs";
import { withLockFile } from "../../../base/disk/lock.ts";
import { badInput } from "../../../base/errors.ts";
import { notice, step } from "../../../base/progress.ts";
import { grouped } from "../../../base/text/phrases.ts";
import { shortHash } from "../../../base/text/short-hash.ts";
import { tryGit } from "../git.ts";
import type { Connection } from "./connect.ts";
import { download } from "./download.ts";
import { remoteFailure } from "./failures.ts";
import { discard, type Mirror, prepare, recall, remember, wholeCommit } from "./mirror.ts";

/** Search uses past commits, but each one adds its versions of the files to the download. */
const HISTORY_DEPTH = 1000;
/** Git's own number for "no limit". */
const ALL_HISTORY = 2 ** 31 - 1;
const NOT_BY_ID = /unadvertised object|not our ref|couldn't find remote ref/;

/** Brings one of the host's refs up to date, and gives its commit. */
export async function updateRef(
  mirror: Mirror,
  connection: Connection,
  name: string,
): Promise<string | undefined> {
  const local = localName(name);
  const isCurrent = async (): Promise<boolean> =>
    (await wholeCommit(mirror, local)) === connection.refs.get(name);

  if (await isCurrent()) return connection.refs.get(name);
  return withMirrorLock(mirror, connection, async () => {
    // Another process may have fetched it while this one waited.
    if (!(await isCurrent())) await fetchWithHistory(mirror, connection, [`${name}:${local}`]);
    return wholeCommit(mirror, local);
  });
}

/**
 * Fetches a commit by its id. Some hosts refuse that, and none takes an abbreviated id, so the fallback
 * fetches history and looks there.
 */
export function findCommit(
  mirror: Mirror,
  connection: Connection,
  id: string,
): Promise<string | undefined> {
  const { refs, head = "HEAD" } = connection;
  const everything = ["refs/heads/*:refs/all/heads/*", "refs/tags/*:refs/all/tags/*"];
  const attempts: [refspecs: string[], depth?: number][] = [];
  if (id.length === idLength(connection)) attempts.push([[`${id}:${localName(id)}`]]);
  if (refs.has(head)) attempts.push([[`${head}:${localName(head)}`]]);
  attempts.push([everything, ALL_HISTORY]);

  return withMirrorLock(mirror, connection, async () => {
    for (const [refspecs, depth] of attempts) {
      await fetchWithHistory(mirror, connection, refspecs, depth);
      const commit = await wholeCommit(mirror, id);
      if (commit !== undefined) return commit;
    }
    return undefined;
  });
}

/** Runs `fetchCommit` under the lock. A mirror that turns out to be damaged is made again. */
function withMirrorLock(
  mirror: Mirror,
  { remote }: Connection,
  fetchCommit: () => Promise<string | undefined>,
): Promise<string | undefined> {
  const { entry, git, controls } = mirror;
  const onWait = (): void => step(controls, `Waiting for another fetch of ${remote.address.name}`);
  return withLockFile(entry, onWait, async () => {
    const [first] = await Promise.allSettled([fetchCommit()]);
    if (first.status === "fulfilled" && first.value !== undefined) {
      await tryGit(git, ["gc", "--auto", "--quiet"]);
      return first.value;
    }
    if (await isDamaged(mirror)) {
      discard(mirror);
      return fetchCommit();
    }
    if (first.status === "rejected") throw first.reason;
    return undefined;
  });
}

async function isDamaged({ git, root }: Mirror): Promise<boolean> {
  return existsSync(root) && !(await tryGit(git, ["fsck", "--connectivity-only"])).ok;
}

/** With no `depth`, fetches as much history as search uses or, if that is too large, none. */
async function fetchWithHistory(
  mirror: Mirror,
  connection: Connection,
  refspecs: string[],
  depth?: number,
): Promise<void> {
  const { remote } = connection;
  const { maxBytes, controls } = mirror;
  const historyMayFit = maxBytes > Number(recall(mirror, "no-history") ?? 0);
  const limit = `${grouped(maxBytes / 2 ** 20)} MB`;

  for (const commits of depth ? [depth] : historyMayFit ? [HISTORY_DEPTH, 1] : [1]) {
    step(controls, `Fetching ${remote.address.name}`);
    await prepare(mirror, idLength(connection));
    const outcome = await download(mirror, remote, refspecs, commits);
    if (outcome === "too_large") continue;
    if (!outcome.ok && !NOT_BY_ID.test(outcome.stderr)) throw remoteFailure(remote, outcome.stderr);
    if (outcome.ok && commits === 1) {
      remember(mirror, "no-history", String(maxBytes));
      notice(
        controls,
        `Its history is over the limit of ${limit} (fetch_max_mb), so search goes without it.`,
      );
    }
    return;
  }
  throw badInput(
    "repo_too_large",
    `Fetching ${remote.address.name} was stopped at the limit of ${limit}.`,
    "Raise it with `groundplan config set fetch_max_mb NUMBER`, or give --repo a clone of your own.",
  );
}

/** Hashed, so that `a` and a later `a/b`, or two names that differ by case, never collide on disk. */
function localName(name: string): string {
  return `refs/fetched/${shortHash(name)}`;
}

function idLength({ refs }: Connection): number {
  const [id] = refs.values();
  return id?.length ?? 40;
}
