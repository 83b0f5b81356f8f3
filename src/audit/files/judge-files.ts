import { posix } from "node:path";
import { exactly } from "../../code/index/fields.ts";
import { roleOf } from "../../code/repo/role.ts";
import { type Finding, findingAt, type Severity } from "../finding.ts";
import type { Lookup } from "../names/lookup.ts";
import type { Claims } from "../reading/claims.ts";
import { extensionOf, isCodeFile } from "../reading/references.ts";
import { is } from "../reading/sentences.ts";
import { type FileClaim, isListing } from "./file-claims.ts";
import { ignoredAmong } from "./ignored.ts";
import { endingIn, isTopFolder, type Layout } from "./layout.ts";
import { type LikelyFile, likelyFiles, stemOf } from "./likely.ts";

/** At this similarity, a path is more likely a typo than a new file. */
const NEAR_MISS = 0.85;
const IN_EVERY_PACKAGE =
  /^(?:index|main|mod|lib|types|utils|__init__|package|tsconfig|readme|agents|claude)$|\.config$/i;

/** Finds the files that a plan needs and that are not there, and those that it creates and that are. */
export async function judgeFiles(
  layout: Layout,
  lookup: Lookup,
  files: readonly FileClaim[],
  { names }: Claims,
): Promise<Finding[]> {
  const sameFile = groupedByName(files);
  const newFolders = files.filter(
    ({ state, action, path }) =>
      state === "absent" && extensionOf(path) === "" && (action === "create" || action === "place"),
  );
  const newNames = new Set(
    names.filter(({ action }) => action === "create").map(({ name }) => exactly(name)),
  );
  const isPlansOwn = (claim: FileClaim): boolean =>
    sameFile(claim).some(
      (other) =>
        other.isDone ||
        other.action === "create" ||
        (other.order < claim.order &&
          (other.isHedged ||
            (other.action === "place" && (!isListing(other) || claim.action !== "change")))),
    ) ||
    newFolders.some(
      ({ path }) =>
        claim.path !== path && `/${claim.path}`.includes(`/${path.replace(/\/?$/, "/")}`),
    ) ||
    newNames.has(exactly(stemOf(claim.path)));

  const open = files.filter(({ isDone, isHedged }) => !isDone && !isHedged);
  const absent = open.filter((claim) => claim.state === "absent" && !isPlansOwn(claim));
  const ignored = await ignoredAmong(
    layout.snapshot,
    absent.map(({ path }) => path),
  );
  const loose = absent.filter(({ path }) => !isAnchored(layout, path) || !isCodeFile(path));
  const handled = await lookup.written(
    loose.filter(({ isSure }) => isSure).map(({ path }) => path),
  );

  const likelyByPath = new Map<string, LikelyFile[]>();
  const missing = absent.flatMap((claim) => {
    // A path that the code itself spells out is one that the program reads or writes.
    if (ignored.has(claim.path) || handled.get(claim.path)?.inCode) return [];
    if (!claim.isSure && !isAnchored(layout, claim.path)) return [];
    if (!likelyByPath.has(claim.path))
      likelyByPath.set(claim.path, likelyFiles(layout, claim.path));
    const likely = likelyByPath.get(claim.path)!;
    const severity = severityOfMissing(layout, claim, likely);
    return severity
      ? [missingFile(claim, isOfOtherWork(claim) ? "warning" : severity, likely)]
      : [];
  });

  const existing = open.flatMap((claim) => {
    if (
      claim.action !== "create" ||
      claim.state !== "present" ||
      claim.matches.length > 1 ||
      claim.matches[0]!.endsWith("/")
    )
      return [];
    const isAccountedFor = sameFile(claim).some(
      (other) => other.isDone || (other.action === "delete" && other.order < claim.order),
    );
    const severity = isAccountedFor ? undefined : severityOfExisting(layout, claim);
    return severity ? [{ claim, severity, path: claim.matches[0]! }] : [];
  });
  // A data file that the code names is one that the program writes, wherever it is run.
  const output = await lookup.written(
    existing.filter(({ path }) => !isCodeFile(path)).map(({ path }) => posix.basename(path)),
  );
  const openings = await lookup.openings([
    ...existing.map(({ path }) => path),
    ...missing.flatMap(({ suggestions }) => suggestions.slice(0, 1)),
  ]);
  return [
    ...missing.map((finding) => ({ ...finding, evidence: openings(finding.suggestions[0]) })),
    ...existing.map(({ claim, severity, path }) =>
      findingAt(claim, {
        kind: "file_exists",
        severity:
          output.get(posix.basename(path))?.inCode && isBehaviour(claim) ? "warning" : severity,
        subject: claim.isExact ? path : claim.path,
        message: `The plan creates ${claim.path}, but ${path === claim.path ? "it" : path} is there already.`,
        evidence: openings(path),
      }),
    ),
  ];
}

/** "`init` creates X" and "When it is run, create X" tell what the program will do. */
function isBehaviour({ sentence: { tokens, block } }: FileClaim): boolean {
  const context = `${block.parent?.text ?? ""} ${block.text}`;
  return (
    tokens.some(({ verb, isInflected }) => verb === "create" && isInflected) ||
    /\b(?:when|then|shall|command|users?)\b/i.test(context)
  );
}

/** "#41's X" and "X from PR 41" are in work that has not been merged. */
function isOfOtherWork({ sentence, text }: FileClaim): boolean {
  const [before = "", after = ""] = sentence.text.split(text);
  const work = String.raw`(?:#\d+|\b(?:PR|MR|pull request) [#!]?\d+)`;
  return (
    new RegExp(String.raw`${work}['’]s (?:\w+ )?\W?$`).test(before) ||
    new RegExp(String.raw`^\W{0,3}(?:from|in|of) ${work}`).test(after)
  );
}

/** Gives the claims about the same file, however much of its path each one writes. */
function groupedByName(files: readonly FileClaim[]): (claim: FileClaim) => FileClaim[] {
  const byName = new Map<string, FileClaim[]>();
  for (const claim of files) {
    const name = posix.basename(claim.path);
    if (!byName.get(name)?.push(claim)) byName.set(name, [claim]);
  }
  return ({ path }) =>
    byName
      .get(posix.basename(path))!
      .filter(
        (other) => `/${other.path}`.endsWith(`/${path}`) || `/${path}`.endsWith(`/${other.path}`),
      );
}

/** Whether it starts in a folder that the repository has, and so is surely meant to be in it. */
function isAnchored(layout: Layout, path: string): boolean {
  const folder = posix.dirname(path);
  return (
    folder !== "." &&
    (isTopFolder(layout, path.split("/")[0]!) || endingIn(layout, folder).length > 0)
  );
}

function severityOfMissing(
  layout: Layout,
  claim: FileClaim,
  likely: LikelyFile[],
): Severity | undefined {
  const { path, action, isSure, hasLine } = claim;
  const anchored = isAnchored(layout, path);
  const extension = extensionOf(path);
  // Without an extension it may be a branch, a package or a pair of words.
  if (extension === "") return isSure && anchored && path.endsWith("/") ? "warning" : undefined;

  // A tool writes these, often as a step of the plan.
  if (roleOf(path) === "migration" || roleOf(path) === "generated")
    return isSure ? "warning" : undefined;
  const isSource = isCodeFile(path) && layout.extensions.has(extension);
  // One that starts in no folder of ours may be in another repository.
  const isMeantHere = anchored || (isSource && !path.startsWith(".") && action !== "rely");
  if (isSure)
    return isMeantHere ? "error" : likely.length > 0 || isCodeFile(path) ? "warning" : undefined;
  if (hasLine && isSource) return "error";
  if (action === "change" || action === "delete" || action === "rely") return "warning";
  return isSource &&
    ((likely[0]?.score ?? 0) >= NEAR_MISS ||
      (action === "place" && isListing(claim) && likely.length > 0 && !/test|spec/i.test(path)))
    ? "warning"
    : undefined;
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

function missingFile(claim: FileClaim, severity: Severity, likely: LikelyFile[]): Finding {
  const does = { change: "changes", delete: "removes", rely: "relies on" };
  const verb =
    claim.action === "change" || claim.action === "delete" || claim.action === "rely"
      ? does[claim.action]
      : "names";
  const suggestions = likely.map(({ path }) => path);
  return findingAt(claim, {
    kind: "missing_file",
    severity,
    subject: claim.path,
    message: `The plan ${verb} ${claim.path}, but there is no such ${claim.path.endsWith("/") ? "folder" : "file"}.`,
    suggestions,
  });
}
