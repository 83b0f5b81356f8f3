import { quotedText } from "../base/guard/quoting.ts";
import { type Controls, notice, step } from "../base/progress.ts";
import { counted } from "../base/text/phrases.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import type { AskControls, Usage } from "../model/model.ts";
import type { Scanned } from "../scan/scan.ts";
import type { Scan } from "../scan/schema.ts";
import { type Answered, askModel, type Reviewer } from "./asking/ask-model.ts";
import { changes, type PromptSection, reviewAsText } from "./asking/briefing.ts";
import { changedFiles } from "./asking/more-evidence.ts";
import { type Assignment, readPrompt } from "./asking/question.ts";
import { entriesOf, type Entry } from "./entries.ts";
import { envelopeOf } from "./envelope.ts";
import { verifyEntries } from "./facts/verify.ts";
import { guardContent } from "./for-model.ts";
import { outlineOf } from "./outline.ts";
import { previousScan, type StoredReview } from "./parse.ts";
import { carry, withEarlierIds } from "./rescan/carry.ts";
import { changedPaths, isTouched } from "./rescan/changed-paths.ts";
import { type Earlier, earlierIn } from "./rescan/earlier.ts";
import { withRoundsDependencies } from "./round/dependencies.ts";
import { withoutRound, withRealized } from "./round/settle.ts";
import type { Envelope } from "./schema.ts";

const MAX_OLD_REVIEW = 20_000;

export interface ReviewRequest {
  snapshot: Snapshot;
  scanned: Scanned;
  stored: StoredReview;
  /** Stored checks and plans, whose quotes of hidden files the last round may repeat. */
  related?: readonly unknown[];
  /** Judge everything anew. Only ids and people's corrections are kept. */
  again: boolean;
}

export interface Made {
  envelope: Envelope;
  usage: Usage;
}

/** Asks a model for a review, and verifies it. */
export async function makeReview(
  request: ReviewRequest,
  assignment: Assignment,
  reviewer: Reviewer,
  controls: AskControls,
): Promise<Made> {
  const { usage, ...answered } = await askModel(assignment, reviewer, controls);
  step(controls, "Checking the model's answer against the code");
  const written = { ...answered, by: reviewer.model.name };
  return { envelope: await reviewFrom(written, request, assignment, controls), usage };
}

/** Verifies an answer against the code, and merges it with the earlier review. */
export async function reviewFrom(
  { answer, searches, by }: Omit<Answered, "usage"> & { by: string },
  request: ReviewRequest,
  assignment: Assignment,
  controls: Controls,
): Promise<Envelope> {
  const { snapshot, scanned, again } = request;
  const { scan } = scanned;
  const { verified, dropped } = await verifyEntries(entriesOf(answer), snapshot, scan);
  const earlier = earlierFor(request);
  const answered = withEarlierIds(verified, earlier?.entries ?? []);
  const { corrections, more } = assignment;
  const changed = changedPaths(scan);
  const carried =
    earlier &&
    changed &&
    carry(answered, {
      earlier: earlier.entries,
      untouched: await stillVerified(earlier.entries, changed, request),
      changed,
      corrections,
      onlyCorrected: again,
    });

  if (carried?.restored)
    notice(
      controls,
      `Restored ${counted(carried.restored, "entry", "entries")} that the model left out, from files that have not changed.`,
    );

  const kept = withRoundsDependencies(scan, previousScan(request.stored), snapshot);
  return envelopeOf(snapshot, carried ? withCarried(kept, carried.restored) : kept, {
    summary: answer.summary,
    entries: carried ? withRealized(carried.entries, answered) : answered,
    gaps: answer.prior_round_reconciliation ?? [],
    provenance: {
      model: by,
      also_shown: more.map(({ path }) => path),
      dropped,
      corrections,
      web_searches: searches,
    },
  });
}

/** Changed files are looked for first, as verifying takes a removed file out of an entry's paths. */
async function stillVerified(
  entries: Entry[],
  changed: string[],
  { snapshot, scanned }: ReviewRequest,
): Promise<Entry[]> {
  const untouched = entries.filter(({ fact }) => !isTouched(fact, changed));
  return (await verifyEntries(untouched, snapshot, scanned.scan)).verified;
}

export async function reviewAssignment(request: ReviewRequest): Promise<Assignment> {
  const { snapshot, scanned, stored } = request;
  const earlier = earlierFor(request);
  return {
    snapshot,
    related: request.related,
    scan: scanned.scan,
    evidence: scanned.evidence.text,
    more:
      earlier || scanned.scan.prior_round
        ? await changedFiles(snapshot, scanned, earlier?.entries ?? [])
        : [],
    corrections: earlier?.corrections ?? [],
    ...(earlier ? taskAfter(earlier, request) : firstTask(stored, snapshot)),
  };
}

function earlierFor({ snapshot, scanned, stored }: ReviewRequest): Earlier | undefined {
  const earlier = earlierIn(stored, snapshot);
  if (!earlier || isOfRound(earlier.envelope, scanned.scan)) return earlier;
  return { ...earlier, entries: withoutRound(earlier.entries) };
}

export function isOfRound(envelope: Envelope, { prior_round }: Scan): boolean {
  return envelope.scan.prior_round?.round === prior_round?.round;
}

type Task = Pick<Assignment, "context" | "task">;

function firstTask(stored: StoredReview, snapshot: Snapshot): Task {
  const old =
    "content" in stored ? outlineOf(guardContent(stored.content, snapshot)).join("\n") : "";
  if (old === "") return { context: [], task: readPrompt("review-first") };
  const why = stored.state === "older" ? "it is in an older schema" : "its file is damaged";
  return afresh(quotedText(old, MAX_OLD_REVIEW), why);
}

function taskAfter(
  { summary, entries }: Earlier,
  { scanned: { scan }, again }: ReviewRequest,
): Task {
  if (again) {
    const ids = entries.flatMap(({ block, fact: { id, name } }) =>
      block === "implemented" ? [{ block, fact: { id, name } }] : [],
    );
    return afresh(reviewAsText("", ids), "the user asked for a new one");
  }
  const changed = changedPaths(scan);
  const text = reviewAsText(summary, entries, changed);
  if (changed === undefined)
    return afresh(
      text,
      scan.delta
        ? "too many paths have changed to list them"
        : "what has changed since is not known",
    );
  const context: PromptSection[] = [["The earlier review", text], ...changes(scan)];
  return { context, task: readPrompt("review-rescan") };
}

function afresh(earlier: string, why: string): Task {
  return {
    context: [["The earlier review", earlier]],
    task: readPrompt("review-afresh").replace("{{why}}", why),
  };
}

function withCarried(scan: Scan, count: number): Scan {
  const { delta } = scan;
  return delta ? { ...scan, delta: { ...delta, carried: { count, baseline: delta.since } } } : scan;
}
