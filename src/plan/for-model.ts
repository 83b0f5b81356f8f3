import { type Guarded, guardRecord } from "../base/guard/stored/record.ts";
import { hidesMore } from "../base/guard/stored/tighter.ts";
import type { Visibility } from "../base/guard/stored/visibility.ts";
import { redactedSince } from "../code/citations/redacted-since.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { packagesOf, Plan } from "./schema.ts";
import { Planning } from "./state.ts";

/** A stored plan as it may be handed to a model, an agent or another tool. */
export function guardPlan(plan: Plan, visibility: Visibility): Guarded<Plan> {
  return guardRecord(plan, (json) => Plan.parse(json), visibility);
}

/** The plan's quotes in which today's redaction may find a secret, for `barredQuotes`. */
export async function quotesToBar(plan: Plan, snapshot: Snapshot): Promise<string[]> {
  const builtOn = packagesOf(plan).flatMap(({ approach }) => approach?.builds_on ?? []);
  const citations = [
    ...[...plan.left_out, ...builtOn].flatMap((cited) => cited.citations),
    ...plan.planning_check.points.flatMap(({ evidence }) => evidence),
  ];
  return (await redactedSince(citations, snapshot)).map(({ quote }) => quote);
}

/** What the user should know of an export that is not all of the plan. */
export function notesOnWithheld(plan: Plan, guarded: Guarded<Plan>): string[] {
  return JSON.stringify(Plan.parse(plan)) === JSON.stringify(guarded)
    ? []
    : ["What the plan says of hidden files or secrets was withheld. The stored plan is whole."];
}

/** The state as a planner may be shown it. Answers are taken into the state itself, which stays whole. */
export function guardPlanning(state: Planning, visibility: Visibility): Guarded<Planning> {
  const conversation = hidesMore({ rules: visibility.rules }, state.conversation_rules)
    ? withoutReplies(state.conversation)
    : state.conversation;
  return guardRecord({ ...state, conversation }, (json) => Planning.parse(json), visibility);
}

/** A transcript does not say which files a model's replies rest on. */
function withoutReplies(transcript: string): string {
  return transcript
    .split(/\n\n(?=User: |Model: )/)
    .filter((said) => !said.startsWith("Model: "))
    .join("\n\n");
}
