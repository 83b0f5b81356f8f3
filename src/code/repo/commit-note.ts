import { redact } from "../../base/guard/redact.ts";
import { runGit } from "./git.ts";
import { RAW } from "./raw.ts";
import type { Snapshot } from "./snapshot.ts";

/** Who made a commit and why, redacted. Each person is in git's form: name, address and time. */
export interface CommitNote {
  author: string;
  committer: string;
  message: string;
}

export async function readCommitNote(snapshot: Snapshot, commit: string): Promise<CommitNote> {
  const format = "--format=%an <%ae> %ad%n%cn <%ce> %cd%n%B";
  const args = ["log", "-1", "--no-notes", "--encoding=UTF-8", "--date=raw", format, commit, "--"];
  const [author = "", committer = "", ...lines] = (await runGit(snapshot[RAW].git, args))
    .toString()
    .split("\n");
  return {
    author: redact(author),
    committer: redact(committer),
    message: redact(lines.join("\n").trimEnd()),
  };
}
