/** What became of a planned file: whether that counts as done, and how it is said. */
export const OUTCOMES = {
  done: { counts: "done", note: "" },
  done_unread: { counts: "done", note: "its content is not read" },
  untouched: { counts: "not_done", note: "not touched" },
  comments_only: { counts: "not_done", note: "only comments or white space changed" },
  no_code: { counts: "not_done", note: "the new file holds no code" },
  only_moved: { counts: "not_done", note: "moved, but not changed" },
  deleted: { counts: "not_done", note: "deleted instead" },
  moved: { counts: "not_done", note: "moved instead" },
  still_there: { counts: "not_done", note: "still there" },
  ignored: { counts: "not_judged", note: "git ignores it" },
  not_listed: { counts: "not_judged", note: "it lies outside the files that were compared" },
  never_there: { counts: "not_judged", note: "it is there neither before nor after" },
} as const;

export type FileOutcome = keyof typeof OUTCOMES;
