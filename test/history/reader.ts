import { check } from "../../src/library.ts";
import { commit, folder, git, repository } from "../support/folders.ts";

export const STRICT = "Set the session cookie to SameSite Strict";

export const cookie = (mode) => ({
  "src/cookie.js": `export function sessionCookie(value) {\n  return { value, sameSite: SameSite${mode}Mode };\n}\n`,
});

/** A feed reader, with a function that gives its history for an intent. */
export function feedReader(more = {}) {
  const repo = repository({
    ...cookie("Lax"),
    "src/feeds.js": "export function refreshFeeds() {}\n",
    ...more,
  });
  const options = { repo, env: { GROUNDPLAN_HOME: folder() } };

  /** Reverts a commit as git does, with some more words in the message. */
  function revert(id, why = "") {
    git(repo, "revert", "--no-edit", id);
    const message = git(repo, "log", "-1", "--format=%B");
    git(repo, "commit", "--amend", "--message", `${message}\n\n${why}`);
    return git(repo, "rev-parse", "HEAD");
  }

  return {
    repo,
    options,
    revert,
    tryStrict: (why = "") =>
      revert(commit(repo, cookie("Strict"), "Use strict SameSite cookies"), why),
    check: (intent, extra = {}) => check(intent, { ...options, ...extra }),
    history: async (intent, kind, extra = {}) => {
      const { history } = await check(intent, { ...options, ...extra });
      return history.filter((entry) => entry.kind === kind);
    },
  };
}
