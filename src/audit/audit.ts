import { type Controls, step } from "../base/progress.ts";
import type { RepositoryIndex } from "../code/index/repository-index.ts";
import { corpusOf } from "../find/corpus.ts";
import { fileClaims } from "./files/file-claims.ts";
import { judgeFiles } from "./files/judge-files.ts";
import { layoutOf } from "./files/layout.ts";
import type { Audit, Finding } from "./finding.ts";
import { existingNames } from "./names/existing-names.ts";
import { lookupIn } from "./names/lookup.ts";
import { missingNames } from "./names/missing-names.ts";
import { documentOf, type PlanDocument } from "./plans/document.ts";
import { type Claims, claimsOf } from "./reading/claims.ts";
import type { Reader } from "./rebuilds/read-task.ts";
import { rebuilds } from "./rebuilds/rebuilds.ts";

export interface AuditControls extends Controls {
  /** Reads each task that may rebuild something, as a check would. Without it, nothing is asked. */
  reader?: Reader;
}

/** Finds where a plan and the code disagree. The plan is its text, or what `readPlan` gave. */
export async function auditPlan(
  index: RepositoryIndex,
  plan: string | readonly PlanDocument[],
  controls: AuditControls = {},
): Promise<Audit> {
  step(controls, "Checking the plan against the code");
  const documents = typeof plan === "string" ? [documentOf(plan)] : plan;
  const claims = claimsOf(documents);
  const layout = layoutOf(index.snapshot);
  const lookup = lookupIn(corpusOf(index), documents);
  const files = fileClaims(layout, claims);

  const measured = [
    ...(await judgeFiles(layout, lookup, files, claims)),
    ...(await missingNames(layout, lookup, claims)),
    ...(await existingNames(layout, lookup, claims)),
  ];
  const judged = await rebuilds(lookup, claims, files, controls);

  const placeOf = ({ file }: Finding): number =>
    documents.findIndex((document) => document.file === file);
  const inOrder = (a: Finding, b: Finding): number => placeOf(a) - placeOf(b) || a.line - b.line;
  const checked = [...files.filter(({ state }) => state !== "unknown"), ...claims.names].filter(
    ({ isDone }) => !isDone,
  );
  return {
    findings: onceEach(
      [...allowingForProgress(measured, claims), ...judged].toSorted(inOrder),
    ).toSorted(inOrder),
    references_checked: new Set(
      checked.map((claim) => (claim.kind === "path" ? claim.path : claim.text)),
    ).size,
  };
}

/**
 * Once some of a folder's tasks are ticked off, a file that its design calls new may exist because the plan
 * is under way.
 */
function allowingForProgress(findings: Finding[], { sentences }: Claims): Finding[] {
  const begun = sentences.find(({ isDone, file }) => isDone && file?.endsWith("tasks.md"));
  return findings.map((finding) =>
    begun && finding.file !== begun.file && finding.kind.endsWith("_exists")
      ? { ...finding, severity: "warning" }
      : finding,
  );
}

/** Reports each mistake once, at its first most certain mention. */
function onceEach(findings: readonly Finding[]): Finding[] {
  const kept = new Map<string, Finding>();
  for (const finding of findings) {
    const key = `${finding.kind} ${finding.subject}`;
    const earlier = kept.get(key);
    if (!earlier || (earlier.severity === "warning" && finding.severity === "error"))
      kept.set(key, finding);
  }
  return [...kept.values()];
}
