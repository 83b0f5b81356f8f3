import { z } from "zod";
import type { Finding } from "../../audit/finding.ts";
import { coverage, inOneLine } from "../../audit/wording.ts";
import { counted } from "../../base/text/phrases.ts";
import { describeOrigin } from "../../code/repo/origin.ts";
import { audit } from "../../local/audit.ts";
import { quoted } from "../citation.ts";
import { paragraphs, section, tool } from "../tool.ts";

export const auditPlanTool = tool({
  name: "audit_plan",
  title: "Audit a plan",
  description:
    "Call this on every plan before you show it. Finds files, functions and settings that the plan relies on and that don't exist, or adds and that do. " +
    "Put paths and identifiers in backticks.",
  input: z.strictObject({
    plan: z.string().describe("Its whole text, not a path."),
  }),
  async run({ plan }, options) {
    const result = await audit({ text: plan }, { ...options, model: false });
    const { findings, references_checked } = result;
    const errors = findings.filter(({ severity }) => severity === "error");
    const warnings = findings.filter(({ severity }) => severity === "warning");
    return paragraphs(
      `${counted(errors.length, "error")} and ${counted(warnings.length, "warning")}, from ${counted(references_checked, "reference")} checked.`,
      references_checked === 0 &&
        "The plan names no file or identifier that could be looked up, so this shows little. Name them, and audit it again.",
      section("Errors, which are measured. Fix them, and audit again", errors.flatMap(describe)),
      section(
        "Warnings, which are judgements. Read the code, and decide",
        warnings.flatMap(describe),
      ),
      ...coverage(result),
      describeOrigin(result),
    );
  },
});

function describe(finding: Finding): string[] {
  const { line, kind, evidence } = finding;
  return [`- line ${line}, ${kind}: ${inOneLine(finding)}`, ...evidence.flatMap(quoted)];
}
