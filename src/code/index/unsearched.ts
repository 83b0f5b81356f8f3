import { quotedPath } from "../../base/guard/quoting.ts";
import { counted, grouped } from "../../base/text/phrases.ts";
import { describeUnread, isHidden, type Unread } from "../repo/unread.ts";

/** Source that nobody looked into, for one reason. `paths` has the first few, and none that is hidden. */
export interface Unsearched {
  reason: string;
  count: number;
  paths: string[];
}

const MAX_PATHS = 3;

export function unsearchedAmong(entries: Iterable<Unread>): Unsearched[] {
  const groups = new Map<string, Unsearched>();
  for (const entry of entries) {
    const group = groups.get(entry.reason) ?? { reason: entry.reason, count: 0, paths: [] };
    if (group.count++ < MAX_PATHS && !isHidden(entry)) group.paths.push(entry.path);
    groups.set(entry.reason, group);
  }
  return [...groups.values()];
}

export function describeUnsearched(unsearched: readonly Unsearched[]): string {
  const groups = unsearched.map(({ reason, count, paths }) => {
    const more = count > paths.length ? ` and ${grouped(count - paths.length)} more` : "";
    const what =
      paths.length > 0 ? paths.map(quotedPath).join(", ") + more : counted(count, "file");
    return `${what} (${describeUnread(reason)})`;
  });
  return groups.join("; ");
}
