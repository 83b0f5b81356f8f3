import ignore from "ignore";
import { patternsMeant } from "./pattern-spelling.ts";

export type PathTest = (path: string) => boolean;

/**
 * Every way to read a pattern of the user's: as written, as meant, with `[id]` as a folder's name,
 * and with its accents composed or not. Hiding by only one of them could hide nothing.
 */
export function readingsOf(written: string): string[] {
  const readings = [written, ...patternsMeant(written)]
    .flatMap((pattern) => [pattern, pattern.replaceAll(/(?<!\\)[[\]]/g, String.raw`\$&`)])
    .flatMap((pattern) => [pattern.normalize("NFC"), pattern.normalize("NFD"), pattern]);
  // A name may itself start with `!`.
  return [...new Set(written.startsWith("!") ? [`\\${written}`, ...readings] : readings)];
}

/** Matches as a `.gitignore` of these lines would, in any letter case. */
export function matching(patterns: readonly string[]): PathTest {
  if (patterns.length === 0) return () => false;
  // By default it throws on names such as `...`, which git can hold.
  const matcher = ignore({ allowRelativePaths: true }).add(patterns);
  return (path) => path !== "" && matcher.ignores(path);
}

/**
 * Like `matching`, but only the patterns that spell `name` out count.
 * For `secrets`, that is `internal/secrets/` and `secrets/*.sql`, but not `internal/` or `*.sql`.
 */
export function matchingByName(
  patterns: readonly string[],
): (path: string, name: string) => boolean {
  const tests = new Map<string, PathTest>();
  return (path, name) => {
    const test = tests.get(name) ?? matching(patterns.filter((each) => bearsOn(each, name)));
    tests.set(name, test);
    return test(path);
  };
}

function bearsOn(pattern: string, name: string): boolean {
  const takesBack = pattern.startsWith("!");
  return takesBack || pattern.trim().toLowerCase().split("/").includes(name);
}
