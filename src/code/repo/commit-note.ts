import { runGit } from "./git.ts";
import { wordsOfName } from "./history/people.ts";
import { readVisibleCommits } from "./history/visible.ts";
import { RAW } from "./raw.ts";
import type { Snapshot } from "./snapshot.ts";

/** A commit's time and message, without its author. */
export interface CommitNote {
  /** In git's raw form: seconds and zone. */
  time: string;
  message: string;
}

export async function readCommitNote(snapshot: Snapshot, commit: string): Promise<CommitNote> {
  const args = ["log", "-1", "--encoding=UTF-8", "--date=raw", "--format=%ad%n%an", commit, "--"];
  const [time = "", author = ""] = (await runGit(snapshot[RAW].git, args)).toString().split("\n");
  const [visible] = await readVisibleCommits(snapshot, [commit], {
    isInName: (word) => wordsOfName(author).includes(word),
    isWholeName: (word) => word === author.toLowerCase(),
    isOrdinary: () => true,
    isHiddenNow: () => false,
  });
  const message = visible ? `${visible.subject}\n\n${visible.body}` : `The files of ${commit}`;
  return { time, message: message.trimEnd() };
}
