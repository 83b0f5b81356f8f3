import type { Matcher } from "../../base/text/matchers.ts";
import type { ListedFile } from "./listing/listing.ts";
import { RAW } from "./raw.ts";
import type { Snapshot } from "./snapshot.ts";

/** For each search, the paths of those of its files that match. Each file is read once, and no text leaves here. */
export async function filesMatching(
  snapshot: Snapshot,
  searches: readonly { matches: Matcher; files: readonly ListedFile[] }[],
): Promise<Set<string>[]> {
  const wanted = searches.map(({ files }) => new Set(files.map(({ path }) => path)));
  const found = searches.map(() => new Set<string>());
  const all = [...new Set(searches.flatMap(({ files }) => files))];

  for await (const [{ path }, content] of snapshot[RAW].load(all)) {
    const text = typeof content === "string" ? "" : content.toString();
    for (const [at, { matches }] of searches.entries())
      if (wanted[at]!.has(path) && !matches(text).next().done) found[at]!.add(path);
  }
  return found;
}
