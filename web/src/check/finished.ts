import type { Check, CheckResult } from "#api";

/** A check that has its result. */
export interface FinishedCheck {
  check: Check;
  result: CheckResult;
}
