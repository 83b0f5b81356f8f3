import type { Controls } from "../../base/progress.ts";
import type { Question } from "../../model/model.ts";
import { codeFor } from "../code.ts";
import { Draft, DraftWithoutApproach, Outline } from "../drafts/draft.ts";
import { focusOfPlan } from "../focus.ts";
import type { Background, ShownState } from "../state.ts";
import { reviewSection } from "./review-section.ts";
import {
  briefSection,
  bullets,
  checkSection,
  codeSection,
  definitionSections,
  editsSection,
  historySection,
  nearbySection,
  pointsSection,
  promptOf,
  quoted,
  type Section,
  sizingSection,
  systemPrompt,
  userInputSections,
} from "./sections.ts";
import { shownDraft } from "./shown-draft.ts";

export async function draftQuestion(
  state: ShownState,
  view: Background,
  controls: Controls,
): Promise<Question<Draft>> {
  const { work, only } = state;
  const others = work.workstreams.filter(({ id }) => only !== null && id !== only);
  const inScope = work.workstreams.filter((stream) => !others.includes(stream));
  const isRevision =
    state.rounds > 0 ||
    state.asked !== "" ||
    state.work.planned_anyway.length > 0 ||
    inScope.some(({ packages }) => packages.length > 0);
  const given = isRevision
    ? "The earlier draft"
    : "The workstreams to fill with packages, keeping their ids";
  return {
    name: "draft",
    system: systemPrompt(
      "plan-draft",
      view.check ? "plan-with-check" : "plan-without-check",
      ...(isRevision ? ["plan-revision"] : []),
      ...(state.edits.length > 0 ? ["plan-edits"] : []),
      "plan-manner",
    ),
    prompt: promptOf([
      ...background(state, view),
      codeSection(await codeFor(focusOfPlan(state, view.check), view, controls)),
      [
        "Other workstreams, which are planned apart. Leave them out of your answer",
        others.length > 0 ? shownDraft(work, others, view) : "",
      ],
      [given, shownDraft(work, inScope, view) || (isRevision ? "It had no packages." : "")],
      [
        "Packages that were dropped before",
        quoted(bullets(work.removed.map(({ title, why }) => `${title}: ${why}`))),
      ],
      editsSection(state),
      pointsSection("Points on the earlier draft", state.points),
    ]),
    schema: view.check ? Draft : DraftWithoutApproach,
    maxOutputTokens: 12_000,
  };
}

export function outlineQuestion(state: ShownState, view: Background): Question<Outline> {
  return {
    name: "workstreams",
    system: systemPrompt("plan-workstreams", "plan-manner"),
    prompt: promptOf([
      ...background(state, view),
      ["The workstreams so far", shownDraft(state.work, state.work.workstreams, view)],
    ]),
    schema: Outline,
    maxOutputTokens: 2000,
  };
}

function background(state: ShownState, view: Background): Section[] {
  return [
    ...userInputSections(state),
    briefSection(state),
    checkSection(state, view),
    nearbySection(view),
    historySection(view, { precedents: true }),
    reviewSection(view, focusOfPlan(state, view.check), "planner", "stack"),
    ...definitionSections(view),
    sizingSection(view),
  ];
}
