import { quotedText } from "../../base/guard/quoting.ts";
import { textGuard } from "../../base/guard/stored/text.ts";
import { oneLine } from "../../base/text/phrases.ts";
import { promptText } from "../../base/text/prompt.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import type { Question } from "../../model/model.ts";
import type { Scan } from "../../scan/schema.ts";
import { entriesOf, pathsOf } from "../entries.ts";
import { pathResolver } from "../facts/resolve-path.ts";
import { guardScan } from "../for-model.ts";
import { roundBriefing } from "../round/briefing.ts";
import type { Correction } from "../schema.ts";
import { type Answer, answerSchema } from "./answer.ts";
import { measurements, type PromptSection } from "./briefing.ts";
import type { Excerpt } from "./more-evidence.ts";

export const MAX_CORRECTION = 8000;
const MAX_CORRECTIONS = 40_000;
const ANSWER_TOKENS = 16_000;

/** What a request for a review is made of. */
export interface Assignment {
  snapshot: Snapshot;
  related?: readonly unknown[];
  scan: Scan;
  evidence: string;
  more: Excerpt[];
  /** What there is to know beside the code, such as the earlier review. */
  context: PromptSection[];
  corrections: Correction[];
  /** What to do, in our own words. */
  task: string;
}

export function readPrompt(name: string): string {
  return promptText(name, import.meta.url);
}

export function reviewQuestion(
  { snapshot, related, scan: stored, evidence, more, context, corrections, task }: Assignment,
  { mayLookUp }: { mayLookUp: boolean },
): Question<Answer> {
  // Its round, and in a correction its graph, were stored under earlier rules.
  const scan = guardScan(stored, { ...snapshot, related });
  const { words } = textGuard(snapshot);
  const corrected = corrections
    .map(({ text }, at) => `${at + 1}. ${oneLine(words(text))}`)
    .join("\n");
  const parts: PromptSection[] = [
    ...measurements(scan),
    ["Evidence", evidence.trimEnd()],
    ["More evidence, chosen for this task", more.map(({ text }) => text).join("\n\n")],
    ["Earlier corrections", corrected && quotedText(corrected, MAX_CORRECTIONS)],
    ...roundBriefing(scan),
    ...context,
    ["Your task", corrected ? `${task}\n\n${readPrompt("review-corrected")}` : task],
  ];
  const hasRound = scan.prior_round !== undefined;
  const prompts = ["review", hasRound && "review-round", mayLookUp && "review-look-up"];
  const placeOf = pathResolver(snapshot);
  const namesAnyFile = (answer: Answer): boolean =>
    entriesOf(answer).some(({ fact }) => pathsOf(fact).some((path) => placeOf(path).is === "file"));

  return {
    name: "review",
    system: prompts.flatMap((name) => (name ? [readPrompt(name)] : [])).join("\n\n"),
    prompt: parts
      .filter(([, body]) => body !== "")
      .map(([heading, body]) => `# ${heading}\n\n${body}`)
      .join("\n\n"),
    schema: answerSchema({ mayLookUp, hasRound }).refine(
      namesAnyFile,
      "No fact names a file of this repository in source or inferred_from.",
    ),
    maxOutputTokens: ANSWER_TOKENS,
  };
}
