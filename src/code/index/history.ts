import { type Controls, notice } from "../../base/progress.ts";
import { cutTerms, hashOf, termBuffer } from "../../base/text/terms.ts";
import { type Commit, listCommits, readCommits, shallowBoundary } from "../repo/history/history.ts";
import { RAW } from "../repo/raw.ts";
import type { Snapshot } from "../repo/snapshot.ts";
import { DamagedCache, pack, packStrings, unpack, unpackStrings } from "./packed.ts";
import type { Store } from "./store.ts";

/**
 * Recent commits, newest first, as hashes. Commit `n` owns three runs of `hashes`, which start at
 * `bounds[3n]`, `[3n + 1]` and `[3n + 2]`: its subject's terms, the paths it touched, and the
 * paths it moved, in pairs of from and to.
 */
export interface History {
  head: string;
  count: number;
  /** Joined, as splitting ten thousand takes longer than searching them. See {@link commitId}. */
  ids: string;
  bounds: Uint32Array;
  hashes: Uint32Array;
}

const MAX_COMMITS = 10_000;
/** A commit that touches more is a sweep or an import, and says nothing about any one file. */
const MAX_TOUCHED = 40;

export const NO_HISTORY: History = {
  head: "",
  count: 0,
  ids: "",
  bounds: Uint32Array.of(0),
  hashes: new Uint32Array(0),
};

/** Only ancestors of the snapshot's commit. Commits seen before are not read again. */
export async function updateHistory(
  snapshot: Snapshot,
  store: Store,
  controls: Controls,
): Promise<History> {
  if (snapshot.commit === null) return NO_HISTORY;
  const { git } = snapshot[RAW];
  const boundary = await shallowBoundary(git);
  const head = `${snapshot.commit} ${boundary}`;
  const stored = readStored(store);
  if (stored.head === head) return stored;

  // Deepening a shallow clone gives its oldest commit a parent, and so another list of files.
  const earlier = new Map(
    stored.head.endsWith(` ${boundary}`) ? stored.ids.split(" ").map((id, at) => [id, at]) : [],
  );
  const ids = await listCommits(git, snapshot.commit, MAX_COMMITS);
  const commits =
    ids &&
    (await readCommits(
      git,
      ids.filter((id) => !earlier.has(id)),
    ));
  if (!ids || !commits) {
    notice(
      controls,
      "Git could not list what past commits changed, so the search does without history.",
    );
    return NO_HISTORY;
  }

  const added = new Map(commits.map((commit) => [commit.id, commit]));
  const bounds = [0];
  const hashes: number[] = [];
  for (const id of ids) {
    const at = earlier.get(id);
    for (const run of at === undefined ? hashCommit(added.get(id)!) : runsOf(stored, at)) {
      for (const hash of run) hashes.push(hash);
      bounds.push(hashes.length);
    }
  }
  const history = {
    head,
    count: ids.length,
    ids: ids.join(" "),
    bounds: Uint32Array.from(bounds),
    hashes: Uint32Array.from(hashes),
  };
  store.writeHistory(pack([packStrings([head, history.ids]), history.bounds, history.hashes]));
  return history;
}

export function commitId({ ids, count }: History, commit: number): string {
  const stride = (ids.length + 1) / count;
  return ids.slice(commit * stride, (commit + 1) * stride - 1);
}

function readStored(store: Store): History {
  const words = store.readHistory();
  if (!words) return NO_HISTORY;
  try {
    const next = unpack(words);
    const [head = "", ids = ""] = unpackStrings(next());
    const bounds = next();
    return { head, count: (bounds.length - 1) / 3, ids, bounds, hashes: next() };
  } catch (error) {
    if (error instanceof DamagedCache) return NO_HISTORY;
    throw error;
  }
}

function runsOf({ bounds, hashes }: History, commit: number): Uint32Array[] {
  return [0, 1, 2].map((run) =>
    hashes.subarray(bounds[commit * 3 + run], bounds[commit * 3 + run + 1]),
  );
}

const terms = termBuffer();

function hashCommit({ subject, touched, moved }: Commit): Iterable<number>[] {
  const bytes = Buffer.from(subject.slice(0, 300));
  cutTerms(bytes, 0, bytes.length, terms);
  const subjectTerms = new Set<number>();
  for (let at = 0; at < terms.count; at++) subjectTerms.add(terms.data[at * 4]!);
  return [
    subjectTerms,
    touched.length > MAX_TOUCHED ? [] : touched.map(hashOf),
    moved.flat().map(hashOf),
  ];
}
