import { structuredPatch } from "diff";
import { numberedLine, quotedPath } from "../base/guard/quoting.ts";
import { counted } from "../base/text/phrases.ts";
import type { Change } from "../code/repo/history/changes.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { describeUnread } from "../code/repo/unread.ts";

export interface DiffLine {
  how: "added" | "removed" | "kept";
  /** In today's file. A removed line has none. */
  number: number | null;
  text: string;
}

/** One file's change, made from redacted text. */
export interface FileDiff extends Change {
  hunks: DiffLine[][];
  /** Why there are no hunks to show, if that is so. */
  not_shown?: string;
}

const CONTEXT = 6;
/** Comparing costs the square of this. A file that differs by more is shown as rewritten. */
const MAX_EDITS = 3000;
const MARKS = { added: "+", removed: "-", kept: " " };

export async function diffOf(
  before: Snapshot | undefined,
  after: Snapshot,
  changes: readonly Change[],
): Promise<FileDiff[]> {
  const [olds, news] = await Promise.all([
    before?.read(changes.map(({ path, from }) => from ?? path)),
    after.read(changes.map(({ path }) => path)),
  ]);
  return changes.map((change) => {
    const [old, now] = [olds?.get(change.from ?? change.path) ?? "", news.get(change.path) ?? ""];
    const unread = [now, old].find((text) => typeof text === "object");
    if (typeof old === "string" && typeof now === "string")
      return { ...change, hunks: hunksOf(old, now) };
    return { ...change, hunks: [], not_shown: describeUnread(unread?.reason ?? "unreadable") };
  });
}

function hunksOf(old: string, now: string): DiffLine[][] {
  const options = { context: CONTEXT, maxEditLength: MAX_EDITS };
  const patch = old && now ? structuredPatch("", "", old, now, "", "", options) : undefined;
  const hunks = patch?.hunks ?? [
    { newStart: 1, lines: [...marked("-", old), ...marked("+", now)] },
  ];
  return hunks.map(({ newStart, lines }) => {
    let number = newStart;
    return lines
      .filter((line) => !line.startsWith("\\"))
      .map((line) =>
        line.startsWith("-")
          ? { how: "removed", number: null, text: line.slice(1) }
          : { how: line.startsWith("+") ? "added" : "kept", number: number++, text: line.slice(1) },
      );
  });
}

function marked(mark: string, text: string): string[] {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  return lines.map((line) => mark + line);
}

/** For a prompt, in the order given. A file may take a third of the room that is left. */
export function diffAsText(
  files: readonly FileDiff[],
  { tokens, countTokens }: { tokens: number; countTokens: (text: string) => number },
): string {
  let room = tokens;
  const parts = files.map(({ path, how, from, hunks, not_shown }, at) => {
    const was = from === undefined ? "" : ` from ${quotedPath(from)}`;
    const lines = hunks.flatMap((hunk, place) => [
      ...(place > 0 ? ["…"] : []),
      ...hunk.map(lineOf),
    ]);
    const floor = room - Math.max(room / 3, room / (files.length - at));
    const shown = lines.filter((line) => room > floor && (room -= countTokens(line) + 1) > floor);
    const left = lines.length - shown.length;
    return [
      `## ${quotedPath(path)} (${how}${was}${not_shown ? `; not shown: ${not_shown}` : ""})`,
      ...shown,
      ...(left > 0 ? [`(${counted(left, "more line")} left out)`] : []),
    ].join("\n");
  });
  return parts.join("\n\n");
}

function lineOf({ how, number, text }: DiffLine): string {
  return MARKS[how] + numberedLine(number ?? 0, text).replace(/^0/, "");
}
