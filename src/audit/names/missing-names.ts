import { exactly } from "../../code/index/fields.ts";
import { endingIn, type Layout } from "../files/layout.ts";
import { resolvePath } from "../files/resolve.ts";
import { type Finding, findingAt, type Severity } from "../finding.ts";
import { partsOf } from "../likeness.ts";
import type { Claims, NameClaim } from "../reading/claims.ts";
import { isCodeFile } from "../reading/references.ts";
import { is } from "../reading/sentences.ts";
import { definitionsOf } from "./definitions.ts";
import { doubtsAbout } from "./doubts.ts";
import { lineWith, type Lookup } from "./lookup.ts";
import { type NearName, nearNames } from "./near-names.ts";

interface Suspect {
  claim: NameClaim;
  /** The file that is said to hold it, if that is there. */
  home: string | undefined;
}

/** At this similarity, a name is more likely a typo than a library's name. */
const NEAR_MISS = 0.75;

/** Finds the functions, classes and settings that a plan relies on, and that the code does not have. */
export async function missingNames(
  layout: Layout,
  lookup: Lookup,
  claims: Claims,
): Promise<Finding[]> {
  const isPlansOwn = ownNames(layout, claims);
  const suspects = claims.names
    .filter(
      (claim) =>
        !claim.isDone &&
        !claim.isHedged &&
        claim.action !== "create" &&
        claim.action !== "place" &&
        !isPlansOwn(claim),
    )
    .filter((claim) => !touchesUnread(layout, claim))
    .map((claim) => ({ claim, home: homeOf(layout, claim) }))
    .filter(
      ({ claim, home }) =>
        (claim.action !== "mention" || home !== undefined) &&
        !isForeign(layout, lookup, claim, home),
    );

  const [written, texts] = [
    await lookup.written(suspects.map(({ claim }) => claim.name)),
    await lookup.lines(suspects.flatMap(({ home }) => home ?? [])),
  ];
  const absent = suspects.filter(
    ({ claim }) => !written.get(claim.name)!.inCode && !isFileName(layout, claim.name),
  );
  const near = await nearNames(
    lookup,
    absent.map(({ claim, home }) => ({ name: claim.name, path: home })),
  );
  const doubtOf = await doubtsAbout(
    lookup.corpus.index,
    absent.map(({ claim }) => claim.name),
  );
  const missing = absent.flatMap((suspect, at) => {
    const { claim } = suspect;
    const judged = severityOf(suspect, near[at]!);
    const mayBeOwn = !claim.isStated && isPlansOwn(claim, "perhaps");
    if (!judged || (judged === "warning" && mayBeOwn)) return [];
    const doubt = doubtOf(claim.name, written.get(claim.name)!);
    const isInDoubt = doubt !== undefined || isElsewhere(layout, claim) || mayBeOwn;
    return findingAt(claim, {
      kind: "missing_symbol",
      severity: isInDoubt ? "warning" : judged,
      subject: claim.text,
      message: `The plan ${claim.action === "change" ? "changes" : "relies on"} ${claim.text}, but ${doubt ?? "no code has that name"}.`,
      suggestions: near[at]!.map(({ name }) => name),
      evidence: near[at]!.map(({ citation }) => citation),
    });
  });

  const misplaced = suspects.filter(
    ({ claim, home }) =>
      home !== undefined &&
      claim.isSure &&
      (claim.action === "change" || saysFrom(claim)) &&
      written.get(claim.name)!.inCode &&
      lineWith(texts.get(home)!, claim.name) < 0,
  );
  return [...missing, ...(await elsewhere(lookup, misplaced))];
}

/**
 * Tells whether the plan itself introduces a name: surely, or `perhaps` by mentioning it earlier or in
 * example code.
 */
function ownNames(
  layout: Layout,
  { names, code }: Claims,
): (claim: NameClaim, degree?: "perhaps") => boolean {
  const created = new Set<number>();
  const [firstPlaced, firstSeen] = [new Map<number, number>(), new Map<number, number>()];
  for (const claim of names.toReversed()) {
    const { name, action, isSure, isStated, isDone, order, path } = claim;
    const file = path ?? claim.under;
    const isInNewFile =
      action === "mention" &&
      file !== undefined &&
      resolvePath(layout, file, claim).some(({ state }) => state === "absent");
    if (isDone || (action === "create" && (isSure || isStated))) created.add(exactly(name));
    if (action === "create" || action === "place" || isInNewFile)
      firstPlaced.set(exactly(name), order);
    if (action === "mention" && path === undefined) firstSeen.set(exactly(name), order);
  }
  const examples = code.join("\n");
  const inExamples = new Set(examples.match(/\w+/g));
  const definedInExamples = new Set(
    Array.from(
      examples.matchAll(
        /\b(?:def|class|function|func|fn|fun|interface|struct|enum|type|const|let|var) (?:\([^()\n]{1,80}\) )?(\w+)|^[+\s]{0,40}(\w+) ?[:=]/gm,
      ),
      (match) => match[1] ?? match[2],
    ),
  );

  return ({ name, owner, order, isStated }, degree) => {
    const key = exactly(name);
    if (degree) return inExamples.has(name) || (firstSeen.get(key) ?? order) < order;
    if (created.has(key) || (owner !== undefined && created.has(exactly(owner)))) return true;
    return (
      (firstPlaced.get(key) ?? Infinity) < (isStated ? order : Infinity) ||
      (!isStated && definedInExamples.has(name))
    );
  };
}

function homeOf(layout: Layout, claim: NameClaim): string | undefined {
  const path = claim.path ?? (claim.action === "change" ? claim.under : undefined);
  const matches =
    path === undefined
      ? []
      : resolvePath(layout, path, claim).flatMap((resolved) => resolved.matches);
  return matches.length === 1 && isCodeFile(matches[0]!) ? matches[0] : undefined;
}

/** Whether the sentence is about a file that we may not or could not look into. */
function touchesUnread({ snapshot }: Layout, { sentence, under }: NameClaim): boolean {
  const paths = [
    under,
    ...sentence.tokens.map(({ reference }) =>
      reference?.kind === "path" ? reference.text : undefined,
    ),
  ];
  return paths.some(
    (path) =>
      path !== undefined &&
      (snapshot.hides(path) ||
        snapshot.unread.some((file) => path === file.path || path.startsWith(`${file.path}/`))),
  );
}

/** Whether the sentence names a folder that this repository does not have, as when a plan spans two. */
function isElsewhere(layout: Layout, { sentence }: NameClaim): boolean {
  return sentence.tokens.some(
    ({ reference }) =>
      reference?.kind === "path" &&
      isCodeFile(reference.text) &&
      /^\w[\w-]*\/\w/.test(reference.text) &&
      endingIn(layout, reference.text.split("/")[0]!).length === 0,
  );
}

/** Whether it belongs to a library, as `os.replace` and "Django's `atomic`" do, or is no name at all. */
function isForeign(
  layout: Layout,
  lookup: Lookup,
  claim: NameClaim,
  home: string | undefined,
): boolean {
  const { text, owner, name, sentence, isQuoted, isStated, isCall, noun } = claim;
  // In plain prose, a word such as GitHub has the look of a class.
  if (
    !isQuoted &&
    !isCall &&
    noun === undefined &&
    home === undefined &&
    !name.includes("_") &&
    partsOf(name).length < 3
  )
    return true;
  if (home !== undefined && (saysFrom(claim) || claim.action === "change")) return false;
  if (owner !== undefined) {
    const root = /^\w+/.exec(text)![0];
    const isOurs = (part: string): boolean =>
      lookup.definers(part).length > 0 || isFileName(layout, part);
    if (!isOurs(owner) && !(isStated && owner === root)) return true;
  }
  const at = sentence.tokens.findIndex(({ reference }) => reference?.text === text);
  const around = sentence.tokens.slice(Math.max(0, at - 5), at + 6);
  const source =
    sentence.tokens.slice(at + 1, at + 4).findIndex(({ word }) => word === "from") + at + 2;
  const isFromPackage =
    source > at + 1 &&
    sentence.tokens[source]?.reference?.kind !== "path" &&
    !is(sentence.tokens[source], "determiner") &&
    !isStated;
  const isOwnedByAnother = /(?:[A-Z][\w.]+|`)['’]s (?:\w+ ){0,2}`?$/.test(
    sentence.text.slice(0, Math.max(0, sentence.text.indexOf(text))).slice(-80),
  );
  return isFromPackage || isOwnedByAnother || around.some((token) => is(token, "library"));
}

function saysFrom({ sentence, path, action, isCalled }: NameClaim): boolean {
  if (isCalled) return false;
  const at = sentence.tokens.findIndex(({ reference }) => reference?.text === path);
  const link = sentence.tokens[at - 1];
  return (
    at < 0 ||
    is(link, "from") ||
    link?.word === "(" ||
    link?.word === "—" ||
    (action === "rely" && /^(?:defined|found|lives)$/.test(sentence.tokens[at - 2]?.word ?? ""))
  );
}

function isFileName({ byName }: Layout, name: string): boolean {
  return [
    "",
    ".py",
    ".ts",
    ".tsx",
    ".js",
    ".go",
    ".rs",
    ".rb",
    ".php",
    ".vue",
    ".svelte",
    ".html",
    ".md",
  ].some((extension) => byName.has(name + extension));
}

function severityOf({ claim, home }: Suspect, near: NearName[]): Severity | undefined {
  const { action, isSure, name, noun, isCall, owner } = claim;
  const isCodeShaped = partsOf(name).length > 1 || isCall || noun !== undefined;
  const isNearMiss = (near[0]?.score ?? 0) >= NEAR_MISS && partsOf(name).length > 1;
  const isHelper =
    noun === "definition" && claim.sentence.tokens.some(({ word }) => word === "helper");
  if (!isCodeShaped) return isSure && claim.isStated ? "warning" : undefined;
  switch (action) {
    case "rely":
      return isSure ? "error" : "warning";
    case "change":
      // "Update `status`" may set a value that the plan has only described.
      if (isSure && (home !== undefined || isCall || noun === "definition")) return "error";
      return isSure || home !== undefined || /^[A-Z][a-z]/.test(name) ? "warning" : undefined;
    case "use":
      if (isSure && home !== undefined && (saysFrom(claim) || isHelper)) return "error";
      return isNearMiss ||
        (isSure &&
          (isHelper || (home !== undefined && claim.isCalled) || /^[A-Z]/.test(owner ?? "")))
        ? "warning"
        : undefined;
    case "mention":
      return isNearMiss || saysFrom(claim) ? "warning" : undefined;
    case "create":
    case "delete":
    case "place":
      return undefined;
  }
}

/** Names that are there, but not in the file that the plan says. */
async function elsewhere(lookup: Lookup, suspects: Suspect[]): Promise<Finding[]> {
  const few = suspects.filter(({ claim }) => lookup.definers(claim.name).length <= 2);
  const texts = await lookup.lines(few.flatMap(({ claim }) => lookup.definers(claim.name)));
  return few.flatMap(({ claim, home }) => {
    const found = lookup
      .definers(claim.name)
      .flatMap((path) => definitionsOf(claim.name, path, texts.get(path)!));
    if (found.length === 0) return [];
    return findingAt(claim, {
      kind: "missing_symbol",
      severity: "warning",
      subject: claim.text,
      message: `The plan looks for ${claim.text} in ${home}, but it is defined in ${found[0]!.path}.`,
      evidence: found.slice(0, 2).map(({ citation }) => citation),
    });
  });
}
