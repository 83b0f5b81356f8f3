import type { HistoryFindings } from "../../history/entry.ts";
import { shownEntries } from "../../history/shown.ts";
import { dim, place, wrap, yellow } from "../style.ts";

const MAX_ITEMS = 16;
/** Later precedents mostly repeat the first, so they get less room. */
const MAX_LATER_ITEMS = 4;

/** The lines of a section on history, for the terminal. */
export function describeHistory(
  { history = [], history_gap }: HistoryFindings,
  columns: number,
): string[] {
  const entries = shownEntries(history);
  const first = entries.find(({ checklist }) => checklist);
  const lines = entries.flatMap((entry) => {
    const { label, commit, date, subject, reason, checklist } = entry;
    const isWarning = label === "Reverted" || label === "Removed";
    const items = checklist?.items ?? [];
    const shown = items.slice(0, entry === first ? MAX_ITEMS : MAX_LATER_ITEMS);
    return [
      `  ${isWarning ? yellow(label) : label} ${dim(`${commit} ${date}`)}`,
      wrap("    ", subject, columns),
      ...(reason ? [wrap("    ", `“${reason}”`, columns)] : []),
      ...(checklist ? [dim(`    ${checklist.heading}`)] : []),
      ...shown.map(({ path, note }) => `      ${place(path)}${note ? dim(`  ${note}`) : ""}`),
      ...(items.length > shown.length
        ? [dim(`      and ${items.length - shown.length} more`)]
        : []),
    ];
  });
  return history_gap ? [...lines, dim(wrap("  ", history_gap, columns))] : lines;
}
