import { isStamp } from "../listing/disk-files.ts";
import type { ListedFile } from "../listing/listing.ts";
import type { Unread } from "../unread.ts";

export interface Candidate extends ListedFile {
  text: string | Unread | undefined;
}

/** As in git, a file counts as renamed if half of it is unchanged. */
const MIN_SHARE = 0.5;
/** A line that stands in more files, such as a licence header, tells none of them apart. */
const MAX_HOLDERS = 20;

/** Maps each added file that is a removed one under a new name to that old name. */
export function pairRenames(removed: Candidate[], added: Candidate[]): Map<string, string> {
  const old = removed.map((file) => ({ path: file.path, lines: linesOf(file) }));
  const holders = new Map<string, typeof old>();
  for (const file of old) {
    for (const line of file.lines) {
      if (!holders.has(line)) holders.set(line, []);
      holders.get(line)!.push(file);
    }
  }

  const likenesses = added.flatMap((file) => {
    const lines = linesOf(file);
    const suspects = new Set(
      [...lines].flatMap((line) => {
        const files = holders.get(line) ?? [];
        return files.length > MAX_HOLDERS ? [] : files;
      }),
    );
    return Array.from(suspects, (suspect) => {
      const shared = [...lines].filter((line) => suspect.lines.has(line)).length;
      const share = shared / Math.max(lines.size, suspect.lines.size);
      return { to: file.path, from: suspect.path, share };
    }).filter(({ share }) => share >= MIN_SHARE);
  });

  const renames = new Map<string, string>();
  const taken = new Set<string>();
  for (const { to, from } of likenesses.toSorted((a, b) => b.share - a.share)) {
    if (renames.has(to) || taken.has(from)) continue;
    renames.set(to, from);
    taken.add(from);
  }
  return renames;
}

/** A file with no text to show is known by its blob id alone. */
function linesOf({ text, version }: Candidate): Set<string> {
  if (typeof text !== "string") return new Set(version === "" || isStamp(version) ? [] : [version]);
  const lines = text.split("\n").map((line) => line.trim());
  return new Set(lines.filter((line) => /[\p{L}\p{N}]/u.test(line)));
}
