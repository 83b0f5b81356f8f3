import { posix } from "node:path";
import { type Finding, findingAt, type Severity } from "../finding.ts";
import type { Lookup } from "../names/lookup.ts";
import { isCodeFile } from "../reading/references.ts";
import { is } from "../reading/sentences.ts";
import { type FileClaim, firstAmong } from "./file-claims.ts";
import { endingIn, isTopFolder, type Layout } from "./layout.ts";
import { stemOf } from "./likely.ts";

const IN_EVERY_PACKAGE =
  /^(?:index|main|mod|lib|types|utils|__init__|package|tsconfig|readme|agents|claude)$|\.config$/i;

/** Finds the files that a plan creates and that are there already. */
export async function existingFiles(
  layout: Layout,
  lookup: Lookup,
  files: readonly FileClaim[],
): Promise<Finding[]> {
  const firstDone = firstAmong(files.filter(({ isDone }) => isDone));
  const firstDeleted = firstAmong(files.filter(({ action }) => action === "delete"));
  const open = files.filter(({ isDone, isHedged }) => !isDone && !isHedged);
  const existing = open.flatMap((claim) => {
    if (
      claim.action !== "create" ||
      claim.state !== "present" ||
      claim.matches.length > 1 ||
      claim.matches[0]!.endsWith("/")
    )
      return [];
    const isAccountedFor = firstDone(claim) < Infinity || firstDeleted(claim) < claim.order;
    const severity = isAccountedFor ? undefined : severityOfExisting(layout, claim);
    return severity ? [{ claim, severity, path: claim.matches[0]! }] : [];
  });
  // A data file that the code names is one that the program writes, wherever it is run.
  const output = await lookup.written(
    existing.filter(({ path }) => !isCodeFile(path)).map(({ path }) => posix.basename(path)),
  );
  const openings = await lookup.openings(existing.map(({ path }) => path));
  return existing.map(({ claim, severity, path }) =>
    findingAt(claim, {
      kind: "file_exists",
      severity:
        output.get(posix.basename(path))?.inCode && isBehaviour(claim) ? "warning" : severity,
      subject: claim.isExact ? path : claim.path,
      message: `The plan creates ${claim.path}, but ${path === claim.path ? "it" : path} is there already.`,
      evidence: openings(path),
    }),
  );
}

/** "`init` creates X" and "When it is run, create X" tell what the program will do. */
function isBehaviour({ sentence: { tokens, block } }: FileClaim): boolean {
  const context = `${block.parent?.text ?? ""} ${block.text}`;
  return (
    tokens.some(({ verb, isInflected }) => verb === "create" && isInflected) ||
    /\b(?:when|then|shall|command|users?)\b/i.test(context)
  );
}

function severityOfExisting(
  layout: Layout,
  { path, matches, isExact, isSure, sentence, under }: FileClaim,
): Severity | undefined {
  const isCommon = IN_EVERY_PACKAGE.test(stemOf(path));
  if (!path.includes("/") && matches[0] === path) {
    const mayBeElsewhere =
      endingIn(layout, path).length > 1 ||
      under !== undefined ||
      sentence.tokens.some((token) => is(token, "in") || token.reference?.text.includes("/"));
    if (mayBeElsewhere || isCommon) return isSure && !mayBeElsewhere ? "warning" : undefined;
  } else if (!isExact) {
    // The new file may be meant for another folder.
    if (isCommon || !isSure || !`/${matches[0]}`.endsWith(`/${path}`)) return undefined;
    return path.includes("/") && !isTopFolder(layout, path.split("/")[0]!) ? "error" : "warning";
  }
  return isSure
    ? "error"
    : sentence.block.kind === "tree_entry" || path.includes("/")
      ? "warning"
      : undefined;
}
