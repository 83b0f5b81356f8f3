import type { Guarded } from "../base/guard/stored/record.ts";
import { textGuard } from "../base/guard/stored/text.ts";
import { shortened } from "../base/text/phrases.ts";
import { type CheckForModel, checkForModel, describeOmitted } from "../check/for-model.ts";
import type { Check } from "../check/record.ts";
import { canReuse, type Needs } from "../check/reuse.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { titleOf } from "../find/intent.ts";
import { guardReview } from "../review/for-model.ts";
import type { Envelope } from "../review/schema.ts";

/** What is known before the model looks. */
export interface Background {
  /** What is being planned, where the first message does not say. */
  intent?: string;
  check?: CheckForModel;
  review?: Guarded<Envelope>;
}

/** Of checks that are not out of date, newest first: a reading of this intent, its search, or any reading. */
export function checkForChat(
  checks: readonly Check[],
  { intent, branch, folder }: Pick<Check, "intent" | "branch" | "folder">,
): Check | undefined {
  const first = (needs: Needs): Check | undefined =>
    checks.find((check) => canReuse(check, { ...needs, branch, folder }));
  const readBy = ["model", "agent"] as const;
  return first({ readBy, intent }) ?? first({ readBy: ["search"], intent }) ?? first({ readBy });
}

export async function backgroundFrom(
  { intent, check, review }: { intent?: string; check?: Check; review?: Envelope },
  snapshot: Snapshot,
): Promise<Background> {
  return {
    intent: intent && textGuard(snapshot).words(intent),
    check: check && (await checkForModel(check, snapshot, snapshot)),
    review: review && guardReview(review, snapshot),
  };
}

/** The line that tells the user what the model is shown, if it is shown anything. */
export function describeBackground({ check, review }: Background): string | undefined {
  const parts = [
    check && `check ${check.id} ("${shortened(titleOf(check.intent), 60)}")`,
    review && "the stored review",
  ].filter(Boolean);
  if (parts.length === 0) return undefined;
  const omitted = check && describeOmitted(check.omitted);
  const line = `The model is also shown ${parts.join(" and ")}.`;
  return omitted ? `${line} Left out of the check: ${omitted}.` : line;
}
