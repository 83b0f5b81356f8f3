import { posix } from "node:path";
import type { Controls } from "../../base/progress.ts";
import { isCode, languageOf } from "../../code/languages/names.ts";
import { extensionFor, hasExtension } from "../../code/languages/shebang.ts";
import { skim } from "../../code/languages/skim.ts";
import { dialectOf } from "../../code/languages/table.ts";
import { roleOf } from "../../code/repo/role.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import type { Described } from "./code-files.ts";

const BATCH_SIZE = 200;
/** Build tools write these. */
const WRAPPER = /^(?:gradlew|mvnw|configure|compile|depcomp|install-sh|missing)$/;

/** The source that no parser reads: other languages, and scripts that are known by their first line. */
export async function skimFiles(
  snapshot: Snapshot,
  { signal }: Controls,
): Promise<{ skimmed: Described[]; isSettled: boolean }> {
  const paths = snapshot.files
    .map(({ path }) => path)
    .filter((path) =>
      hasExtension(path) ? isCode(path) && !dialectOf(path) : !WRAPPER.test(posix.basename(path)),
    )
    .filter((path) => roleOf(path) === "source");
  const skimmed: Described[] = [];
  let isSettled = true;

  for (let done = 0; done < paths.length; done += BATCH_SIZE) {
    signal?.throwIfAborted();
    const texts = await snapshot.read(paths.slice(done, done + BATCH_SIZE), () => {
      isSettled = false;
    });
    for (const [path, text] of texts) {
      if (typeof text !== "string") continue;
      const named = `code.${extensionFor(path, text)}`;
      if (isCode(named))
        skimmed.push({ path, language: languageOf(named), facts: skim(path, text) });
    }
  }
  return { skimmed: skimmed.toSorted((a, b) => (a.path < b.path ? -1 : 1)), isSettled };
}
