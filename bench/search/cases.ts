import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";

const Line = z.object({
  id: z.string(),
  repo: z.string(),
  commit: z.string(),
  intent: z.string(),
  gold: z.array(z.string()).optional(),
  evidence: z.array(z.string()).optional(),
});

export interface Case {
  id: string;
  /** The case file's name. */
  set: string;
  repo: string;
  commit: string;
  intent: string;
  wanted: string[];
  /** A fix needs `all` of its files. For an ask, `any` of the evidence shows what is there. */
  needs: "all" | "any";
}

export function readCases(file: string): Case[] {
  const lines = readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => line.trim() !== "");
  return lines
    .map((line): Case => {
      const { gold, evidence = [], ...rest } = Line.parse(JSON.parse(line));
      return {
        ...rest,
        set: basename(file, ".jsonl"),
        wanted: gold ?? evidence,
        needs: gold ? "all" : "any",
      };
    })
    .filter(({ wanted }) => wanted.length > 0);
}

/** The clone of `owner/name`, under any of the usual folder names. */
export function cloneOf(clones: string, repo: string): string {
  const names = [
    `${repo.replace("/", "+")}/repo`,
    repo.replace("/", "+"),
    repo.replace("/", "__"),
    repo,
    basename(repo),
  ];
  const clone = names
    .flatMap((name) => [join(clones, name), join(clones, `${name}.git`)])
    .find(existsSync);
  if (clone === undefined)
    throw new Error(`No clone of ${repo}: put one at ${join(clones, repo)}.`);
  return clone;
}

/** Oldest first, so that each index is a small update of the one before. */
export function inOrderOfTime<Dated extends { commit: string }>(
  cases: Dated[],
  clone: string,
): Dated[] {
  const log = execFileSync(
    "git",
    ["-C", clone, "log", "--no-walk=sorted", "--reverse", "--format=%H", "--stdin"],
    {
      input: cases.map(({ commit }) => commit).join("\n"),
      encoding: "utf8",
    },
  );
  return cases.toSorted((a, b) => log.indexOf(a.commit) - log.indexOf(b.commit));
}

export function groupBy<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return groups;
}
