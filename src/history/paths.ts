import { hashOf } from "../base/text/terms.ts";
import { RUN, RUNS } from "../code/index/history.ts";
import type { RepositoryIndex } from "../code/index/repository-index.ts";
import { isHidden } from "../code/repo/unread.ts";

/** What became of the file that stood at a path in a commit. The path is given as its hash. */
export interface Paths {
  today: (commit: number, path: number) => string | undefined;
  isHidden: (commit: number, path: number) => boolean;
}

export function followPaths({ history, snapshot, pathHashes, unread }: RepositoryIndex): Paths {
  const { bounds, hashes, count } = history;
  /** By the path that was left, oldest first. */
  const moves = new Map<number, { commit: number; to: number }[]>();
  for (let commit = count - 1; commit >= 0; commit--) {
    const run = commit * RUNS + RUN.moved;
    for (let at = bounds[run]!; at < bounds[run + 1]!; at += 2) {
      const from = hashes[at]! | 0;
      moves.set(from, [...(moves.get(from) ?? []), { commit, to: hashes[at + 1]! | 0 }]);
    }
  }

  const present = new Map(snapshot.files.map(({ path }, file) => [pathHashes[file]! | 0, path]));
  const hidden = new Set<number>();
  for (const file of unread) {
    if (isHidden(file)) hidden.add(hashOf(file.path));
    else present.set(hashOf(file.path), file.path);
  }

  function follow(commit: number, path: number): number {
    const move = moves.get(path)?.find((later) => later.commit < commit);
    return move ? follow(move.commit, move.to) : path;
  }

  return {
    today: (commit, path) => present.get(follow(commit, path | 0)),
    isHidden: (commit, path) => hidden.has(follow(commit, path | 0)),
  };
}
