import { z } from "zod";
import { quotedPath } from "../../base/guard/quoting.ts";
import type { Question } from "../../model/model.ts";
import { Sentence } from "../drafts/draft.ts";
import { type Approach, packagesOf } from "../schema.ts";
import type { Background, ShownState } from "../state.ts";
import {
  briefSection,
  bullets,
  passageLines,
  promptOf,
  quoted,
  reviewSection,
  systemPrompt,
  under,
  userInputSections,
} from "./sections.ts";

const ItemsAnswer = z.object({
  items: z.array(z.object({ number: z.number().int(), text: Sentence })).min(1),
});

export type ItemsAnswer = z.infer<typeof ItemsAnswer>;

/** About the first package whose items are unwritten. */
export function itemsQuestion(state: ShownState, view: Background): Question<ItemsAnswer> {
  const [id] = state.unwritten;
  const workPackage = packagesOf(state.work).find((each) => each.id === id)!;
  const { title, scope, acceptance_criteria, approach, items } = workPackage;
  const others = packagesOf(state.work).filter((other) => other.id !== id);
  const listed = items.flatMap((item, at) => [
    `${at + 1}. ${item.title}`,
    ...(item.text === "" ? [] : [`   Written already: ${item.text}`]),
  ]);
  return {
    name: "work_items",
    system: systemPrompt("plan-items", "plan-manner"),
    prompt: promptOf([
      ...userInputSections(state),
      briefSection(state),
      reviewSection(view, "agent"),
      ["Definition of Done", quoted(bullets(view.definitions.done))],
      [
        "Other packages, whose work is not this one's",
        quoted(bullets(others.map((other) => other.title))),
      ],
      [
        "The package",
        quoted([
          title,
          `Scope: ${scope}`,
          ...under("Acceptance criteria", bullets(acceptance_criteria)),
        ]),
      ],
      [
        "Its approach: a planner's note, which may be wrong",
        quoted(approach ? approachLines(approach, view) : []),
      ],
      ["Its items", quoted(listed)],
    ]),
    schema: ItemsAnswer,
    maxOutputTokens: 4000,
  };
}

/** What it builds on is in a check's words, and so is shown only while the check in view says it. */
function approachLines({ where, files, builds_on }: Approach, { check }: Background): string[] {
  const confirmed = (check?.exists ?? []).filter(({ claim }) =>
    builds_on.some((each) => each.claim === claim),
  );
  const built = confirmed.flatMap(({ claim, citations }) => [
    ...bullets([claim]),
    ...citations.flatMap(passageLines),
  ]);
  return [
    where,
    ...under("Files", bullets(files.map(({ action, path }) => `${action} ${quotedPath(path)}`))),
    ...under("It builds on", built),
  ];
}
