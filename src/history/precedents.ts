import { touchedBy } from "../find/past-commits.ts";
import { best } from "../find/scores.ts";
import { type HistoryEntry, entryWithFiles } from "./entry.ts";
import { statementOf } from "./message.ts";
import type { Request } from "./request.ts";
import { revertedBy } from "./takeouts.ts";

export async function precedents({ log, shares, likelihoods }: Request): Promise<HistoryEntry[]> {
  const total = likelihoods.reduce((a, b) => a + b, 0);
  const undone = new Set([...revertedBy(log)].flat(2));
  const scores = shares.map((share, commit) => {
    const files = touchedBy(log.past, commit);
    if (files.length < 3 || undone.has(commit)) return 0;
    const hit = files.reduce((sum, file) => sum + likelihoods[file]!, 0);
    const size = files.filter((file) => log.corpus.isCode[file]).length;
    return share / 2 + (2 * hit) / (total + size) - 0.45;
  });
  const commits = await log.read(best(scores, 6));
  return commits
    .filter(({ isRoot, subject }) => !isRoot && statementOf(subject).action === "other")
    .slice(0, 3)
    .map((commit) => entryWithFiles("precedent", commit));
}
