import type { Finding } from "../../audit/finding.ts";
import { coverage, didYouMean } from "../../audit/wording.ts";
import { counted } from "../../base/text/phrases.ts";
import { describeIndexed } from "../../code/index/summary.ts";
import { describeOrigin } from "../../code/repo/origin.ts";
import type { AuditResult } from "../../local/audit.ts";
import { describeCitation } from "../citation.ts";
import { commandLine, type Context } from "../context.ts";
import { bold, dim, green, place, red, wrap, yellow } from "../style.ts";

const INDENT = "  ";

export function describeAudit(context: Context, result: AuditResult): string[] {
  const { findings } = result;
  const rebuild =
    result.model === null ? findings.find(({ kind }) => kind === "rebuilds") : undefined;
  return [
    bold(
      findings.length === 0 && result.references_checked > 0
        ? green(headline(result))
        : headline(result),
    ),
    ...findings.flatMap((finding) => ["", ...describeFinding(finding, context.terminal.columns)]),
    "",
    ...coverage(result).map((text) => dim(wrap("", text, context.terminal.columns))),
    dim(`${describeOrigin(result)} · ${describeIndexed(result.indexed)}`),
    ...(rebuild ? [dim(`Next: ${commandLine(context, "check", rebuild.subject)}`)] : []),
  ];
}

export function headline({ findings, references_checked, not_checked }: AuditResult): string {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  const warnings = findings.length - errors;
  const checked = counted(references_checked, "reference");
  if (findings.length === 0)
    return references_checked === 0
      ? "Nothing to check: no open task names a file or a function."
      : not_checked.length === 0
        ? `No problems found in ${checked}.`
        : `The ${checked} that could be checked ${references_checked === 1 ? "holds" : "hold"}, but part of the plan was not checked.`;
  return `${errors === 0 ? "No errors" : counted(errors, "error")}${warnings === 0 ? "" : ` and ${counted(warnings, "warning")}`} in ${checked}.`;
}

function describeFinding(finding: Finding, columns: number): string[] {
  const { severity, kind, file, line, subject, message, evidence } = finding;
  const paint = severity === "error" ? red : yellow;
  const isAboutFile = kind === "missing_file" || kind === "file_exists";
  return [
    `${file === null ? `line ${line}` : place(file, line)}  ${paint(severity)}  ${dim(kind)}`,
    ...(kind === "rebuilds" || kind === "tried_before"
      ? [wrap(INDENT, `“${subject}”`, columns)]
      : []),
    ...[message, ...didYouMean(finding)].map((text) => wrap(INDENT, text, columns)),
    ...(isAboutFile ? [] : evidence).flatMap((cited) =>
      describeCitation(cited, { indent: INDENT, columns }),
    ),
  ];
}
