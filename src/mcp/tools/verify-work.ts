import { z } from "zod";
import { badInput } from "../../base/errors.ts";
import { quotedPath } from "../../base/guard/quoting.ts";
import { textGuard } from "../../base/guard/stored/text.ts";
import { oneLine } from "../../base/text/phrases.ts";
import { describeOrigin } from "../../code/repo/origin.ts";
import { verify } from "../../local/verify.ts";
import { openVisibility } from "../../local/visibility.ts";
import type { JudgedFile } from "../../verify/judge-files.ts";
import { OUTCOMES } from "../../verify/outcomes.ts";
import { caveats, FILE_STATES, fileNote, headline, progressOf } from "../../verify/wording.ts";
import { quoted } from "../citation.ts";
import { paragraphs, section, tool } from "../tool.ts";

/** Never a path: an agent names no file for us to open. */
const PLAN_ID = /^(?:latest|[0-9a-f]{2,64})$/;

export const verifyWorkTool = tool({
  name: "verify_work",
  title: "Verify the work",
  description:
    "Call this when you have built a plan, before you say that it is done. " +
    "Finds planned files that are not done, changes that were not planned, and new code that repeats what exists.",
  input: z.strictObject({
    plan: z.string().describe("Its whole text, a stored plan's id, or `latest`."),
    base: z
      .string()
      .optional()
      .describe("The ref where the work began. Default: the plan's commit, else the merge base."),
  }),
  async run({ plan, base }, options) {
    if (/^\S+\.(?:md|json|txt)$/.test(plan.trim()))
      throw badInput("plan_is_a_path", "That is a file's path.", "Give the plan's text instead.");
    const source = PLAN_ID.test(plan) ? { path: plan } : { text: plan };
    const result = await verify(source, { ...options, base, model: false });
    const bullet = (path: string): string => `- ${quotedPath(path)}`;
    // A stored plan may name a file that has been hidden since. The agent's own text is no news to it.
    const named = ({ path, never_read }: JudgedFile): string =>
      never_read && "path" in source ? "- A never-read file" : bullet(path);
    const guard = "path" in source ? textGuard(await openVisibility(options)) : undefined;
    return paragraphs(
      headline(result),
      ...result.packages.map((each) =>
        [
          `${each.id}, ${oneLine(guard?.words(each.title) ?? each.title)}: ${progressOf(each)}.`,
          ...each.files
            .filter(({ outcome }) => outcome !== "done")
            .map(
              (file) =>
                `${named(file)} (${FILE_STATES[OUTCOMES[file.outcome].counts]}), ${fileNote(file)}`,
            ),
        ].join("\n"),
      ),
      section(
        "Changed, and in no package. Undo it, or tell the user",
        result.unplanned.map(bullet),
      ),
      section(
        "New code that repeats what is there. Use the existing one if you can",
        result.findings.flatMap(({ message, evidence }) => [
          `- ${oneLine(message)}`,
          ...evidence.flatMap(quoted),
        ]),
      ),
      ...caveats(result),
      "This measures files, and not whether the acceptance criteria are met: judge those yourself.",
      `${describeOrigin(result)}, against ${result.base.commit?.slice(0, 7) ?? "no code at all"}`,
    );
  },
});
