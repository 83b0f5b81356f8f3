import type { Controls } from "../base/progress.ts";
import type { Model } from "../model/model.ts";
import { type PreviewedRequest, previewOf } from "../model/preview.ts";
import { guardPlanning } from "./for-model.ts";
import { briefQuestion } from "./questions/brief.ts";
import { draftQuestion } from "./questions/draft.ts";
import type { Background, Planning, PlanningView } from "./state.ts";

/** The requests for a brief and for a draft, as they would go from this state. */
export async function previewPlanning(
  state: Planning,
  view: Background & Pick<PlanningView, "visibility">,
  model: Model | undefined,
  controls: Controls,
): Promise<{ brief: PreviewedRequest; draft: PreviewedRequest }> {
  const shown = guardPlanning(state, view.visibility);
  return {
    brief: await previewOf(briefQuestion(shown, view), model),
    draft: await previewOf(await draftQuestion(shown, view, controls), model),
  };
}
