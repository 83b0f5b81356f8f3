import { z } from "zod";
import { counted } from "../../base/text/phrases.ts";
import { describeOrigin } from "../../code/repo/origin.ts";
import { submitReview } from "../../local/review/by-agent.ts";
import { dropped } from "../../review/views/measured-sections.ts";
import { handedIn, paragraphs, section, tool } from "../tool.ts";

export const submitReviewTool = tool({
  name: "submit_review",
  title: "Store a review",
  description: "Checks each fact of your review against its file, and stores what stands.",
  input: z.strictObject({
    review: handedIn(z.looseObject({}), "In the form that gather_review_evidence gives."),
  }),
  stores: true,
  async run({ review: given }, options) {
    const result = await submitReview(given, options);
    const { items } = dropped(result.envelope);
    return paragraphs(
      `Stored the review as ${result.file}, with ${counted(items.length, "fact")} dropped.`,
      section(
        "Dropped",
        items.map(({ head, body = "", tag }) => `- ${head}: ${body} (${tag})`),
      ),
      items.length > 0 && "To fix these, submit the whole review again.",
      `describe_codebase now gives its views · ${describeOrigin(result)}`,
    );
  },
});
