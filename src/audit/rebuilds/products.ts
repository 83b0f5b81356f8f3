import { termsOf } from "../../base/text/terms.ts";
import type { Citation } from "../../code/citations/citation.ts";
import { type Corpus, spreadOf } from "../../find/corpus.ts";
import type { Task } from "./tasks.ts";

const PROPER_NAME = /(?<=[a-z] )[A-Z][a-z]{2,} [A-Z][a-z]{2,}(?! [A-Z])/g;
/** A name that more files have is part of what the project is, and no sign of one feature. */
const MAX_FILES = 4;
/** Each costs a search. */
const MAX_TASKS = 3;
const MAX_PASSAGES = 3;

/** The tasks that build on an outside product, by its name, which a few files of code mention already. */
export async function knownProducts(
  corpus: Corpus,
  tasks: readonly Task[],
): Promise<{ task: Task; product: string; evidence: Citation[] }[]> {
  const naming = tasks.flatMap((task) => {
    const product = task.text.match(PROPER_NAME)?.find((name) => {
      const spread = spreadOf(corpus, "body", termsOf(name).at(-1)!.hash);
      return spread > 0 && spread <= MAX_FILES;
    });
    return product === undefined || task.sentence.block.kind === "heading" ? [] : { task, product };
  });
  if (naming.length === 0) return [];

  const [{ searchFindings }, { rank }] = await Promise.all([
    import("../../check/search-findings.ts"),
    import("../../find/rank.ts"),
  ]);
  return Promise.all(
    naming.slice(0, MAX_TASKS).map(async (found) => ({
      ...found,
      evidence: (await searchFindings(await rank(corpus, found.task.text), [])).leads.slice(
        0,
        MAX_PASSAGES,
      ),
    })),
  );
}
