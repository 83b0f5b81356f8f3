import { counted } from "../base/text/phrases.ts";
import type { JudgedCriterion } from "./criteria.ts";
import type { Verification, VerifiedPackage } from "./verify.ts";

export const CRITERION_VERDICTS: Record<JudgedCriterion["verdict"], string> = {
  met: "met",
  not_met: "not met",
  cant_tell: "can't tell",
};

export function headline({ as_planned, packages, unplanned, changes }: Verification): string {
  const untouched = new Set(packages.flatMap((each) => each.untouched)).size;
  if (changes.length === 0)
    return `Nothing has changed${untouched > 0 ? `: ${counted(untouched, "planned file")} to go` : ""}.`;
  if (as_planned) return `As planned: ${counted(changes.length, "file")} changed.`;
  const gaps = [
    untouched > 0 && `${counted(untouched, "planned file")} untouched`,
    unplanned.length > 0 && `${counted(unplanned.length, "changed file")} unplanned`,
  ];
  return `Not as planned: ${gaps.filter(Boolean).join(", ")}.`;
}

export function progressOf({ touched, untouched }: VerifiedPackage): string {
  const planned = touched.length + untouched.length;
  return planned === 0
    ? "names no files"
    : `${touched.length} of ${counted(planned, "planned file")} touched`;
}

/** What was left out of the comparison, and why. */
export function caveats({ aside, not_compared }: Verification): string[] {
  const { never_read_files, definitions } = not_compared;
  const excused = Object.entries({ test: "test", lockfile: "lockfile", plan: "plan file" })
    .map(([kind, name]) => ({ name, count: aside.filter(({ as }) => as === kind).length }))
    .filter(({ count }) => count > 0)
    .map(({ name, count }) => counted(count, name));
  return [
    ...(excused.length > 0 ? [`Changed too, needing no plan: ${excused.join(", ")}.`] : []),
    ...(never_read_files > 0
      ? [`Changed, but not named: ${counted(never_read_files, "never-read file")}.`]
      : []),
    ...(definitions > 0
      ? [`Too many to look for repeats of: ${counted(definitions, "more new definition")}.`]
      : []),
  ];
}
