import { GroundplanError } from "../base/errors.ts";
import { type Controls, notice } from "../base/progress.ts";
import { type Evidence, findEvidence } from "../check/evidence/evidence.ts";
import { type Excerpt, excerptsAsText } from "../check/evidence/excerpts.ts";
import { pickExcerpts } from "../check/evidence/pick.ts";
import type { RankedPassage } from "../check/evidence/rank-passages.ts";
import type { CheckForModel } from "../check/for-model.ts";
import { corpusOf } from "../find/corpus.ts";
import { rank, withGuesses } from "../find/rank.ts";
import type { Focus } from "./focus.ts";
import type { PlanningView } from "./state.ts";

/** In bytes. An item writer gets more, as it must name every place to change. */
const SIZES = { plan: 7000, package: 10_000 };
const PASSAGES_PER_DEFINITION = 2;

/**
 * The code that a planner is shown, read from today's snapshot for one request and never stored.
 * It goes only with a check: whatever keeps the check from planners keeps the code from them too.
 */
export async function codeFor(
  focus: Focus,
  { check, withIndex }: Pick<PlanningView, "check" | "withIndex">,
  controls: Controls,
): Promise<string> {
  if (!check || !withIndex) return "";
  try {
    const evidence = await withIndex(async (index) => {
      const ranking = await withGuesses(await rank(corpusOf(index), focus.text), focus.words);
      return findEvidence(ranking, { required: focus.files });
    });
    const excerpts = pickExcerpts(narrowed(evidence, focus), [SIZES[focus.of]]).flat();
    return excerptsAsText(withoutRejected(excerpts, check));
  } catch (error) {
    controls.signal?.throwIfAborted();
    if (!(error instanceof GroundplanError)) throw error;
    notice(controls, `The planners are shown no code, as it could not be read. ${error.message}`);
    return "";
  }
}

/**
 * Planners need the name of every definition to change, more than the whole of any. So each
 * definition keeps only its best passages, and no file is shown whole for having been asked for.
 */
function narrowed(evidence: Evidence, focus: Focus): Evidence {
  const { passages, features, required } = evidence;
  const isWanted = (path: string): boolean =>
    focus.of === "plan" || required.length === 0 || required.includes(path);
  const counts = new Map<object, number>();
  function isAmongBest({ definition, file }: RankedPassage): boolean {
    const count = (counts.get(definition ?? file) ?? 0) + 1;
    counts.set(definition ?? file, count);
    return count <= PASSAGES_PER_DEFINITION;
  }
  return {
    ...evidence,
    chosen: required,
    required: [],
    passages: passages.filter(({ file }) => isWanted(file.path)).filter(isAmongBest),
    features: features.map(({ name, places }) => ({
      name,
      places: places.filter(({ path }) => isWanted(path)),
    })),
  };
}

/** A planner who saw these lines could make the claim that the user rejected. */
function withoutRejected(excerpts: Excerpt[], { isRejectedLine }: CheckForModel): Excerpt[] {
  return excerpts.flatMap(({ path, lines, shown }) => {
    const kept = [...shown].filter((line) => !isRejectedLine(path, lines[line - 1]!));
    return kept.length > 0 ? [{ path, lines, shown: new Set(kept) }] : [];
  });
}
