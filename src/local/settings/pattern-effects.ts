import { type AccessRules, createGuard } from "../../base/guard/access.ts";
import { matching, readingsOf } from "../../base/guard/path-patterns.ts";
import { rulesAt } from "../../code/repo/absolute-rules.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";

export interface PatternEffect {
  pattern: string;
  /** How many files it hides or opens. For an exception, how many it takes back. */
  files: number;
  /** Files that an `allow` pattern matches, but that are hidden or may hold credentials. */
  still_closed?: number;
}

/** What each pattern of one list does to the files of a repository. */
export function patternEffects(
  { root, files, unread }: Snapshot,
  rules: AccessRules,
  list: keyof AccessRules,
): PatternEffect[] {
  const paths = [...files, ...unread].map(({ path }) => path);
  const guardWith = (patterns: readonly string[]): ReturnType<typeof createGuard> =>
    createGuard(rulesAt(root, { ...rules, [list]: patterns }));

  function countChanged(without: readonly string[], withIt: readonly string[]): number {
    const [before, after] = [guardWith(without), guardWith(withIt)];
    return paths.filter((path) => before(path) !== after(path)).length;
  }

  return rules[list].map((pattern, at) => {
    const earlier = rules[list].slice(0, at);
    if (pattern.startsWith("!"))
      return { pattern, files: countChanged(earlier, [...earlier, pattern]) };

    const relative = rulesAt(root, { hide: [pattern], allow: [] }).hide;
    const matched = paths.filter(matching(relative.flatMap(readingsOf)));
    if (list === "hide") return { pattern, files: matched.length };
    const accessTo = guardWith(rules.allow);
    const still_closed = matched.filter((path) => accessTo(path) === "never_read").length;
    return { pattern, files: countChanged([], [pattern]), still_closed };
  });
}
