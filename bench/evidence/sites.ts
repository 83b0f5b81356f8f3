import { execFileSync } from "node:child_process";
import { parsePatch } from "diff";
import type { Case } from "../search/cases.ts";

/** One hunk of a real commit, as those of its old lines by which it can be recognised. */
export interface Site {
  path: string;
  lines: { number: number; text: string }[];
}

const MIN_LINE = 15;
const IMPORT_OR_BLANK =
  /^\s*(?:$|(?:import|use|using|require|#include)\b|from \S+ import |(?:\w+ )?"[\w./-]+"$)/;

/** A feature's id ends in the commit that built it. */
export function builtBy({ id }: Case): string | undefined {
  return /-([\da-f]{10,40})$/.exec(id)?.[1];
}

export function sitesOf(one: Case, clone: string): Site[] {
  const { commit, wanted } = one;
  const built = builtBy(one);
  if (built === undefined) return [];
  const git = (...args: string[]): string =>
    execFileSync("git", ["--literal-pathspecs", "-C", clone, ...args], {
      encoding: "utf8",
      maxBuffer: 1 << 28,
    }).replaceAll("\r", "");

  return wanted.flatMap((path) => {
    const old = git("show", `${commit}:${path}`)
      .split("\n")
      .map((line) => line.trim());
    const isTelling = (text: string): boolean =>
      text.length >= MIN_LINE && old.indexOf(text) === old.lastIndexOf(text);
    const hunks = parsePatch(git("diff", commit, built, "--", path))[0]?.hunks ?? [];
    return hunks
      .filter(({ lines }) =>
        lines.some((line) => /^[+-]/.test(line) && !IMPORT_OR_BLANK.test(line.slice(1))),
      )
      .map(({ oldStart, oldLines }) => ({
        path,
        lines: old
          .slice(oldStart - 1, oldStart - 1 + oldLines)
          .map((text, at) => ({ number: oldStart + at, text }))
          .filter(({ text }) => isTelling(text)),
      }))
      .filter(({ lines }) => lines.length > 0);
  });
}

export function shareShown(sites: readonly Site[], evidence: string): number {
  const shown = sites.filter(({ lines }) => lines.some(({ text }) => evidence.includes(text)));
  return shown.length / sites.length;
}
