import { z } from "zod";
import { quotedIntent } from "../../../base/guard/quoting.ts";
import { redact } from "../../../base/guard/redact.ts";
import { type Definitions, sizingRules } from "../../../plan/definitions.ts";
import {
  briefSection,
  bullets,
  promptOf,
  quoted,
  under,
} from "../../../plan/questions/sections.ts";
import { Brief, Intent, intentText, WorkPackage } from "../../../plan/schema.ts";

/** The part that planners may have written. */
export const PlannedWork = z.object({
  intent: Intent,
  brief: Brief,
  workPackage: WorkPackage.omit({ approach: true }),
  /** The plan's other packages. */
  others: z.array(WorkPackage.pick({ id: true, title: true })),
});

export interface UnderReview extends z.infer<typeof PlannedWork> {
  definitions: Definitions;
}

/**
 * All that a reviewer is shown. Each field is named here, and the approach never is: a package
 * is judged on its scope, and a note that may be wrong must not sway a reviewer.
 */
export function reviewPromptOf({
  intent,
  brief,
  workPackage,
  others,
  definitions,
}: UnderReview): string {
  const { id, title, scope, acceptance_criteria, size, depends_on, adds, items } = workPackage;
  const listed = items.flatMap((item, at) => [
    `${at + 1}. ${item.title}`,
    ...(item.text === "" ? [] : [`   ${item.text}`]),
  ]);
  return promptOf([
    ["Intent", quotedIntent(redact(intentText(intent)))],
    briefSection({ brief }),
    [
      "Other packages, whose work is not this one's",
      quoted(bullets(others.map((other) => `${other.id} ${other.title}`))),
    ],
    ["Sizing rules", quoted(bullets(sizingRules(definitions)))],
    [
      "The package",
      quoted([
        `${id} ${title}`,
        `Scope: ${scope || "none is written"}`,
        `Size: ${size}`,
        `Depends on: ${depends_on.join(", ") || "no other package"}`,
        ...under("It adds", bullets(adds.map(({ name, kind }) => `${name} (${kind})`))),
        ...under("Acceptance criteria", bullets(acceptance_criteria)),
        ...under("Work items", listed),
      ]),
    ],
  ]);
}
