import { posix } from "node:path";
import { exactly } from "../../code/index/fields.ts";
import { ownPath } from "../../code/repo/full-path.ts";
import { roleOf } from "../../code/repo/role.ts";
import { type Finding, findingAt, type Severity } from "../finding.ts";
import type { Lookup } from "../names/lookup.ts";
import type { Claims } from "../reading/claims.ts";
import { speaksOfMaking } from "../reading/place-of-work.ts";
import { presupposesFile } from "../reading/presupposed.ts";
import { extensionOf, isCodeFile } from "../reading/references.ts";
import { isPunctuation } from "../reading/sentences.ts";
import { type FileClaim, firstAmong, isListing } from "./file-claims.ts";
import { ignoredAmong } from "./ignored.ts";
import { endingIn, isTopFolder, type Layout } from "./layout.ts";
import { type LikelyFile, likelyFiles, stemOf } from "./likely.ts";

/** At this similarity, a path is more likely a typo than a new file. */
const NEAR_MISS = 0.85;
const SAYS_ABSENT = /\b(?:missing|absent|lacks?|yet|exists?)\b/i;

/** Finds the files that a plan needs and that are not there. */
export async function missingFiles(
  layout: Layout,
  lookup: Lookup,
  files: readonly FileClaim[],
  { names }: Claims,
): Promise<Finding[]> {
  const firstMade = firstAmong(files.filter(({ isDone, action }) => isDone || action === "create"));
  const firstPlaced = firstAmong(files.filter(({ action }) => action === "place"));
  const firstProposed = firstAmong(
    files.filter((claim) => claim.isHedged || (claim.action === "place" && !isListing(claim))),
  );
  const newFolders = files.filter(
    ({ state, action, path }) =>
      state === "absent" && extensionOf(path) === "" && (action === "create" || action === "place"),
  );
  const newNames = new Set(
    names.filter(({ action }) => action === "create").map(({ name }) => exactly(name)),
  );
  const isPlansOwn = (claim: FileClaim): boolean =>
    firstMade(claim) < Infinity ||
    firstProposed(claim) < claim.order ||
    (firstPlaced(claim) < claim.order && claim.action !== "change") ||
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
  const openings = await lookup.openings(
    missing.flatMap(({ suggestions }) => suggestions.slice(0, 1)),
  );
  return missing.map((finding) => ({ ...finding, evidence: openings(finding.suggestions[0]) }));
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
  const role = roleOf(ownPath(layout.snapshot, path));
  const extension = extensionOf(path);
  // Without an extension it may be a branch, a package or a pair of words.
  if (extension === "") return isSure && anchored && path.endsWith("/") ? "warning" : undefined;

  // A tool writes these, often as a step of the plan.
  if (role === "migration" || role === "generated") return isSure ? "warning" : undefined;
  const isSource = isCodeFile(path) && layout.extensions.has(extension);
  // One that starts in no folder of ours may be in another repository.
  const isMeantHere = anchored || (isSource && !path.startsWith(".") && action !== "rely");
  if (isSure)
    return isMeantHere ? "error" : likely.length > 0 || isCodeFile(path) ? "warning" : undefined;
  if (hasLine && isSource) return "error";
  const { sentence, text } = claim;
  const at = sentence.tokens.findIndex(({ reference }) => reference?.text === text);
  const presupposed = at >= 0 ? presupposesFile(sentence, at) : undefined;
  if (presupposed === "sure") return isSource ? "error" : "warning";
  if (action === "change" || action === "delete" || action === "rely") return "warning";
  if (presupposed && (isSource ? role !== "test" : role === "labels")) return "warning";
  if (!isSource) return undefined;
  if ((likely[0]?.score ?? 0) >= NEAR_MISS) return "warning";
  if (/test|spec/i.test(path)) return undefined;
  // A list of files often holds new ones. In a sentence, only a verb of making makes one.
  const isInSentence = sentence.tokens.slice(0, at).some((token) => !isPunctuation(token));
  const isAssumed =
    (action === "place" && isListing(claim) && likely.length > 0) ||
    (isInSentence && !speaksOfMaking(sentence) && !SAYS_ABSENT.test(sentence.text));
  return isAssumed ? "warning" : undefined;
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
