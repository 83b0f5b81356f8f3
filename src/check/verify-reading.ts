import { redact } from "../base/guard/redact.ts";
import type { Citation } from "../code/citations/citation.ts";
import { citationVerifier } from "../code/citations/verify.ts";
import { normalPath, presenceOf } from "../code/repo/paths.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import type { Corpus } from "../find/corpus.ts";
import type { Excerpt } from "./evidence/excerpts.ts";
import { leadsAgainst, type WasRead } from "./leads.ts";
import type { Reading } from "./reading.ts";
import { type Findings, supportedVerdict } from "./record.ts";

/**
 * Keeps the parts of a reading that the code supports, and redacts all that its author wrote. `shown` is what
 * a model was given. Without it, any readable file may be cited.
 */
export async function verifyReading(
  corpus: Corpus,
  reading: Reading,
  shown?: { files: string[]; excerpts: Excerpt[] },
): Promise<Findings> {
  const { snapshot } = corpus.index;
  const verify = await citationVerifier(
    snapshot,
    reading.exists.flatMap(({ citations }) => citations),
    shown?.files,
  );
  const exists: Findings["exists"] = [];
  const unverified: Findings["unverified"] = [];

  for (const point of reading.exists) {
    const claim = redact(point.claim);
    const results = point.citations.map(verify);
    const citations = distinct(
      results.flatMap((result) =>
        "citation" in result ? result.citation : (result.comment ?? []),
      ),
    );
    const problems = new Set(
      results.flatMap((result) => ("problem" in result ? [result.problem] : [])),
    );
    if (results.some((result) => "citation" in result))
      exists.push({ number: exists.length + 1, claim, citations });
    else unverified.push({ claim, reason: [...problems].join("; ") || "it cites nothing" });
  }

  const missing = cleaned(reading.missing);
  const filesRead = shown?.files ?? [
    ...new Set(exists.flatMap(({ citations }) => citations.map(({ path }) => path))),
  ];
  // A model sees only parts of a long file. Of anyone else, we know only which files they cite.
  const wasRead: WasRead = (path, line) =>
    shown
      ? shown.excerpts.some((excerpt) => excerpt.path === path && excerpt.shown.has(line))
      : filesRead.includes(path);
  return {
    verdict: supportedVerdict(reading.verdict, exists),
    exists,
    unverified,
    missing,
    smallest_change: redact(reading.smallest_change?.trim() ?? ""),
    touches: reading.touches.map((touch) => checkedTouch(snapshot, touch)),
    unknown: cleaned(reading.unknown),
    files_read: filesRead,
    leads: await leadsAgainst(corpus, missing, wasRead),
  };
}

function checkedTouch(
  snapshot: Snapshot,
  { path: written, action }: Reading["touches"][number],
): Findings["touches"][number] {
  const path = normalPath(snapshot, written);
  const touch = { path: redact(path), action };
  const presence = presenceOf(snapshot, path);
  if (presence === "outside") return { ...touch, problem: "this is outside the repository" };
  if (presence === "present" && action === "create")
    return { ...touch, problem: "this file already exists" };
  if (presence === "absent" && action !== "create")
    return { ...touch, problem: "there is no such file" };
  return touch;
}

function cleaned(sentences: string[]): string[] {
  return sentences.map((sentence) => redact(sentence.trim())).filter(Boolean);
}

function distinct(citations: Citation[]): Citation[] {
  return [...new Map(citations.map((citation) => [JSON.stringify(citation), citation])).values()];
}
