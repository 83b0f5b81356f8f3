import type { Envelope } from "../schema.ts";
import type { Section } from "./sections.ts";

/** What has changed since a review was stored. */
export interface ReviewStaleness {
  code_changed?: boolean;
  edited_by_hand?: boolean;
}

export const AUTHORS: Record<Section["by"], string> = {
  model: "a model's reading",
  measured: "measured",
  people: "asked for by people",
};

/** What every reader must know before they trust it. */
export function caveats({ commit, review }: Envelope, staleness: ReviewStaleness): string[] {
  const of = commit !== null && /^[\da-f]+$/.test(commit) ? ` of commit ${commit.slice(0, 7)}` : "";
  return [
    review.is_software_project
      ? `From a review${of}. A model's reading may be wrong: each fact is followed by the file that it rests on, in brackets.`
      : "There is no code here, so no model was asked.",
    ...(staleness.code_changed ? ["The code has changed since this review."] : []),
    ...(staleness.edited_by_hand
      ? ["The review was edited by hand, and those edits were not checked against the code."]
      : []),
  ];
}
