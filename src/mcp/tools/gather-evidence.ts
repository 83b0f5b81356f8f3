import { z } from "zod";
import { quotedPath } from "../../base/guard/quoting.ts";
import { counted } from "../../base/text/phrases.ts";
import { describeIndexed } from "../../code/index/summary.ts";
import { describeOrigin } from "../../code/repo/origin.ts";
import { gatherEvidence } from "../../local/check/evidence.ts";
import { briefingAsText, Intent, paragraphs, tool, Words } from "../tool.ts";

export const gatherEvidenceTool = tool({
  name: "gather_evidence",
  title: "Gather the evidence for a request",
  description:
    "Call this first, before planning any change, to learn whether the repository already does what is asked. " +
    "Gives numbered excerpts of the files that matter most, and the form of the reading to hand to submit_reading. " +
    "Give `words`: the code seldom calls a feature what the user does, and you are told where each word occurs, or that it doesn't.",
  input: z.strictObject({
    intent: Intent,
    words: Words,
    files: z
      .array(z.string())
      .optional()
      .describe("Files that you know to matter, from the repository's root. They get most room."),
  }),
  async run({ intent, words, files }, options) {
    const evidence = await gatherEvidence(intent, { ...options, words, files });
    const { not_shown } = evidence;
    return paragraphs(
      `Excerpts of ${counted(evidence.files.length, "file")}, best first. Read them, then call submit_reading with the same intent. You may cite any other file that you read, too.`,
      `${describeOrigin(evidence)} · ${describeIndexed(evidence.indexed)}`,
      not_shown.length > 0 &&
        `Not shown, being absent, unreadable, a plan or one too many: ${not_shown.map(quotedPath).join(" ")}`,
      briefingAsText(evidence),
    );
  },
});
