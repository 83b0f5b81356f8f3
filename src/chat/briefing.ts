import { quotedText } from "../base/guard/quoting.ts";
import { redact } from "../base/guard/redact.ts";
import { promptText } from "../base/text/prompt.ts";
import { checkAsMarkdown } from "../check/markdown.ts";
import { describeOrigin, type Origin } from "../code/repo/origin.ts";
import type { Sandbox } from "../code/sandbox/sandbox.ts";
import { BYTES_PER_TOKEN } from "../model/explore/fit.ts";
import { reviewAsMarkdown } from "../review/views/markdown.ts";
import type { Background } from "./background.ts";

/** The system prompt. Each part of the background gets at most an eighth of the context. */
export function briefingFor(
  origin: Origin,
  sandbox: Sandbox,
  { intent, check, review }: Background,
  contextTokens: number,
): string {
  const limit = Math.floor((contextTokens * BYTES_PER_TOKEN) / 8);
  const quoted = (text: string): string => quotedText(text, limit);
  const sections = [
    promptText("chat", import.meta.url),
    `# The repository\n\n${quoted(redact(describeOrigin(origin)))}`,
    `# The sandbox\n\n${sandbox.description}`,
    intent && `# The intent that the user is planning\n\n${quoted(redact(intent))}`,
    check &&
      "# A stored check: a fallible reading, made for the intent in its heading\n\n" +
        quoted(checkAsMarkdown({ ...check, files_read: [], asked_by: "the user" })),
    review &&
      "# The stored review: partly a model's opinion, and the code may have changed since\n\n" +
        quoted(reviewAsMarkdown(review, "planner")),
  ];
  return sections.filter(Boolean).join("\n\n");
}
