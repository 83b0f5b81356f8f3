import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withIndex } from "../../src/code/index/repository-index.ts";
import { openSnapshot } from "../../src/code/repo/snapshot.ts";
import { corpusOf } from "../../src/find/corpus.ts";
import { cleanIntent } from "../../src/find/intent.ts";
import { rank } from "../../src/find/rank.ts";
import type { HistoryEntry } from "../../src/history/entry.ts";
import { historyOf } from "../../src/history/history.ts";
import { progress } from "../report.ts";
import { cloneOf, groupBy, inOrderOfTime } from "../search/cases.ts";
import type { Case } from "./cases.ts";

export interface Trial extends Case {
  entries: HistoryEntry[];
  /** All files that the answer changed, new ones too. */
  changed: string[];
  hasSiblings: boolean;
}

const MIN_FILES = 4;
const MIN_SIBLINGS = 2;

export async function tryAll(cases: Case[], clones: string): Promise<Trial[]> {
  const trials: Trial[] = [];
  const cache = { directory: mkdtempSync(join(tmpdir(), "groundplan-bench-")), maxBytes: Infinity };
  try {
    for (const [repo, own] of groupBy(cases, (one) => one.repo)) {
      const clone = cloneOf(clones, repo);
      const git = gitIn(clone);
      const filesOf = own.some(({ kind }) => kind === "precedent")
        ? filesByCommit(git)
        : new Map<string, string[]>();
      for (const one of inOrderOfTime(own, clone)) {
        progress(`${repo} ${one.answer}`);
        const rules = { hide: [], allow: [] };
        const snapshot = await openSnapshot({ repo: clone, ref: one.commit, cwd: ".", rules });
        const { history = [] } = await withIndex(snapshot, cache, {}, async (index) =>
          historyOf(await rank(corpusOf(index), cleanIntent(one.intent))),
        );
        const changed = git("show", "--format=", "--name-only", "--no-renames", one.answer);
        const earlier = one.kind === "precedent" ? git("rev-list", "--no-merges", one.commit) : [];
        const hasSiblings = areSiblingsAmong(earlier, filesOf, changed);
        trials.push({ ...one, entries: history, changed, hasSiblings });
      }
    }
  } finally {
    rmSync(cache.directory, { recursive: true, force: true });
    progress("");
  }
  return trials;
}

/** A sibling shares half of the change's files, and half of its own. No ranking comes into it. */
function areSiblingsAmong(
  commits: string[],
  filesOf: Map<string, string[]>,
  changed: string[],
): boolean {
  const siblings = commits.filter((commit) => {
    const files = filesOf.get(commit) ?? [];
    const shared = files.filter((path) => changed.includes(path)).length;
    return 2 * shared >= Math.max(files.length, changed.length);
  });
  return changed.length >= MIN_FILES && siblings.length >= MIN_SIBLINGS;
}

type Git = (...args: string[]) => string[];

function gitIn(clone: string): Git {
  return (...args) =>
    execFileSync("git", ["-C", clone, ...args], { encoding: "utf8", maxBuffer: Infinity })
      .split("\n")
      .filter(Boolean);
}

function filesByCommit(git: Git): Map<string, string[]> {
  const files = new Map<string, string[]>();
  let current: string[] = [];
  for (const line of git("log", "--all", "--format=/%H", "--name-only", "--no-renames")) {
    if (line.startsWith("/")) files.set(line.slice(1), (current = []));
    else current.push(line);
  }
  return files;
}
