import { type Controls, step } from "../../base/progress.ts";
import type { Cache } from "../../code/index/cache.ts";
import { cacheSlot } from "../../code/index/slot.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { codeFilesOf } from "./code-files.ts";
import type { CodeFile, CodeMeasure } from "./code-measure.ts";
import type { StoredFacts } from "./gather-facts.ts";
import type { Parsed } from "./link-files.ts";

export type { CodeFile, CodeMeasure };

/** Raise this whenever the same code would give other definitions or edges, or be redacted otherwise. */
export const EXTRACTOR_VERSION = 10;

/** Parses the code of a snapshot, and links its files. */
export async function measureCode(
  snapshot: Snapshot,
  cache: Cache,
  controls: Controls,
): Promise<CodeMeasure> {
  const entry = { cache, location: snapshot, controls };
  const whole = cacheSlot<CodeMeasure>(
    entry,
    "linked-code",
    `${EXTRACTOR_VERSION}\0${stateOf(snapshot)}`,
  );
  const known = whole.read();
  if (known) return known;

  const [{ selectCode }, { gatherFacts }, { linkFiles }, { skimFiles }] = await Promise.all([
    import("./select.ts"),
    import("./gather-facts.ts"),
    import("./link-files.ts"),
    import("./skim-files.ts"),
  ]);
  const selected = selectCode(snapshot.files);
  const byFile = cacheSlot<StoredFacts>(entry, "parsed-code", String(EXTRACTOR_VERSION));
  const gathered = await gatherFacts(snapshot, selected, byFile, controls);

  const parsed: Parsed[] = [];
  const problems: CodeMeasure["problems"] = [];
  for (const file of selected) {
    const outcome = gathered.outcomes.get(file.path) ?? { problem: "not read" };
    if ("problem" in outcome) problems.push({ path: file.path, problem: outcome.problem });
    else {
      parsed.push({ ...file, facts: outcome });
      if (outcome.hasSyntaxErrors && !file.isTargetOnly)
        problems.push({
          path: file.path,
          problem: "has syntax that the parser can't read; the rest was read",
        });
    }
  }

  step(controls, "Resolving imports");
  const { isSettled, ...graph } = await linkFiles(snapshot, parsed);
  const rest = await skimFiles(snapshot, controls);
  const measure = {
    files: codeFilesOf(
      parsed
        .filter((file) => !file.isTargetOnly)
        .map(({ path, language, facts }) => ({ path, language: language.name, facts })),
    ),
    skimmed: codeFilesOf(rest.skimmed),
    ...graph,
    problems,
  };
  if (gathered.isSettled && isSettled && rest.isSettled) whole.write(measure);
  return measure;
}

/** Any file may be the target of an import, so all of them count. */
function stateOf({ files, unread }: Snapshot): string {
  return [
    ...files.map(({ path, version }) => `${path}\0${version}`),
    ...unread.map(({ path, reason }) => `${path}\0${reason}`),
  ].join("\0");
}
