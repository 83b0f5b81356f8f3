import { counted } from "../base/text/phrases.ts";
import type { Check } from "../check/record.ts";
import { isRejectedIn } from "../check/rejections.ts";
import { type LeftOut, packagesOf, type Plan, type WorkPackage } from "./schema.ts";

/** A claim may be rejected after a plan has relied on it. `checks` are those of the plan's intent. */

export function withLaterRejections(plan: Plan, checks: readonly Check[]): Plan {
  const left_out = markRejected(plan.left_out, checks);
  const builtOn = packagesOf(plan)
    .flatMap(({ approach }) => approach?.builds_on ?? [])
    .filter((cited) => isRejectedIn(checks, cited));
  const excuses = left_out.filter(({ rejected }) => rejected);
  const notes = [
    plan.codebase_check.note,
    excuses.length > 0 &&
      `Work was left out because of ${sinceRejected(excuses)}, so this plan may be too small.`,
    builtOn.length > 0 && `Left out of the approaches: ${sinceRejected(builtOn)}.`,
  ];
  return {
    ...plan,
    left_out,
    codebase_check: { ...plan.codebase_check, note: notes.filter(Boolean).join(" ") },
    workstreams: plan.workstreams.map((stream) => ({
      ...stream,
      packages: stream.packages.map((each) => withoutRejected(each, checks)),
    })),
  };
}

export function markRejected<Entry extends LeftOut>(
  leftOut: readonly Entry[],
  checks: readonly Check[],
): Entry[] {
  return leftOut.map((entry) =>
    isRejectedIn(checks, entry) ? { ...entry, rejected: true } : entry,
  );
}

/** Nobody should be told to build on a claim that was rejected. */
export function withoutRejected(workPackage: WorkPackage, checks: readonly Check[]): WorkPackage {
  const { approach } = workPackage;
  if (!approach) return workPackage;
  const builds_on = approach.builds_on.filter((cited) => !isRejectedIn(checks, cited));
  return { ...workPackage, approach: { ...approach, builds_on } };
}

function sinceRejected(cited: { claim: string }[]): string {
  const { size } = new Set(cited.map(({ claim }) => claim));
  return `${counted(size, "claim")} that ${size === 1 ? "has" : "have"} since been rejected`;
}
