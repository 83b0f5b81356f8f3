import { exactly } from "../../code/index/fields.ts";
import { endingIn, type Layout } from "../files/layout.ts";
import { resolvePath } from "../files/resolve.ts";
import { type Finding, findingAt, type Severity } from "../finding.ts";
import { partsOf } from "../likeness.ts";
import type { Claims, NameClaim } from "../reading/claims.ts";
import { clauseOf } from "../reading/clause.ts";
import { isCodeFile } from "../reading/references.ts";
import { is } from "../reading/sentences.ts";
import { doubtsAbout } from "./doubts.ts";
import type { Lookup } from "./lookup.ts";
import { type NearName, nearNames } from "./near-names.ts";
import { saysFrom, wrongPlaces } from "./wrong-place.ts";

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

  const written = await lookup.written(suspects.map(({ claim }) => claim.name));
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

  const placed = suspects.flatMap(({ claim, home }) =>
    home !== undefined && written.get(claim.name)!.inCode ? { claim, home } : [],
  );
  return [...missing, ...(await wrongPlaces(lookup, placed, claims))];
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
  const isOurs = (part: string): boolean =>
    lookup.definers(part).length > 0 || isFileName(layout, part);
  if (owner !== undefined) {
    const root = /^\w+/.exec(text)![0];
    if (!isOurs(owner) && !(isStated && owner === root)) return true;
  }
  const at = sentence.tokens.findIndex(({ reference }) => reference?.text === text);
  const around = sentence.tokens.slice(Math.max(0, at - 5), at + 6);
  const source =
    sentence.tokens.slice(at + 1, at + 4).findIndex(({ word }) => word === "from") + at + 2;
  // "The existing `X` from Django" names a package, and "… from before" does not.
  const [, provider] =
    /^[^ ]* (?:\w+ )?from (`[@\w][^` ]*|[A-Z]\w+)/.exec(
      sentence.text.slice(sentence.text.indexOf(text)),
    ) ?? [];
  const isProvided = provider !== undefined && !isOurs(/\w+/.exec(provider)![0]);
  const isFromPackage =
    source > at + 1 &&
    sentence.tokens[source]?.reference?.kind !== "path" &&
    !is(sentence.tokens[source], "determiner") &&
    (!isStated || isProvided);
  const before = sentence.text.slice(0, Math.max(0, sentence.text.indexOf(text))).slice(-80);
  // "The existing Django `Paginator`".
  const [, brand] = /(?:existing|the) ([A-Z][a-z]\w+) `$/.exec(before) ?? [];
  const isOwnedByAnother =
    /(?:[A-Z][\w.]+|`)['’]s (?:\w+ ){0,2}`?$/.test(before) ||
    (brand !== undefined && !isOurs(brand) && !isOurs(brand.toLowerCase()));
  return isFromPackage || isOwnedByAnother || around.some((token) => is(token, "library"));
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
  if (!isCodeShaped) {
    if (!isSure || !claim.isStated) return undefined;
    // A lone word may be a value, as in "the existing `draft` status".
    const { tokens } = claim.sentence;
    const at = tokens.findIndex(({ reference }) => reference?.text === claim.text);
    const describesNext =
      /^[a-z]+$/.test(tokens[at + 1]?.word ?? "") && tokens[at + 1]!.marks.length === 0;
    const isReused = clauseOf(tokens, at).verb === "reuse";
    return !describesNext && (isReused || /^[A-Z][a-z]/.test(name)) ? "error" : "warning";
  }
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
