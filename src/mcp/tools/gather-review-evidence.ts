import { z } from "zod";
import { describeOrigin } from "../../code/repo/origin.ts";
import { gatherReviewEvidence } from "../../local/review/by-agent.ts";
import { briefingAsText, paragraphs, tool } from "../tool.ts";

export const gatherReviewEvidenceTool = tool({
  name: "gather_review_evidence",
  title: "Gather the evidence for a review",
  description:
    "Start a review of the whole codebase, when the user asks for one. " +
    "Gives measurements, evidence from the files and the form to hand to submit_review, over several pages. " +
    "To read a review, or for a quick overview, call describe_codebase instead.",
  input: z.strictObject({
    again: z.boolean().optional().describe("Write a new review although the code is unchanged."),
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
