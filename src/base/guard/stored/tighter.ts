import { type AccessRules, createGuard } from "../access.ts";
import type { Visibility } from "./visibility.ts";

/**
 * Whether something that could be read under earlier rules can't be today. With a listing of the
 * same files that is known exactly. Without one, any rule that could hide more counts.
 */
export function hidesMore(
  { rules, unread }: Pick<Visibility, "rules" | "unread">,
  earlier: AccessRules = { hide: [], allow: [] },
): boolean {
  const isTighter =
    matchesMore(rules.hide, earlier.hide) || matchesMore(earlier.allow, rules.allow);
  if (!isTighter || !unread) return isTighter;
  const [accessNow, accessThen] = [createGuard(rules), createGuard(earlier)];
  return unread.some(({ path }) => accessNow(path) !== "read" && accessThen(path) === "read");
}

function matchesMore(patterns: readonly string[], others: readonly string[]): boolean {
  return (
    patterns.some((each) => !each.startsWith("!") && !others.includes(each)) ||
    others.some((each) => each.startsWith("!") && !patterns.includes(each))
  );
}
