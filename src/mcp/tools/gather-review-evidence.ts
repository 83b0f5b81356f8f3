import { z } from "zod";
import { describeOrigin } from "../../code/repo/origin.ts";
import { gatherReviewEvidence } from "../../local/review/by-agent.ts";
import { briefingAsText, paragraphs, tool } from "../tool.ts";

export const gatherReviewEvidenceTool = tool({
  name: "gather_review_evidence",
  title: "Start a review",
  description:
    "When the user asks for a new review of the whole codebase: gives the evidence, and the form for submit_review.",
  input: z.strictObject({
    again: z.boolean().optional().describe("Even if the code is unchanged."),
  }),
  async run({ again }, options) {
    const evidence = await gatherReviewEvidence(options);
    if (evidence.up_to_date && !again)
      return 'The stored review is of this very code. Read it with describe_codebase, view "full". To replace it, call this with again: true.';
    return paragraphs(
      "Read every page, and any other file that you need. Then call submit_review.",
      describeOrigin(evidence),
      briefingAsText(evidence),
    );
  },
});
