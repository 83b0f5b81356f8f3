import { badInput, outsideFailure } from "../../../base/errors.ts";
import { redact } from "../../../base/guard/redact.ts";
import { type Controls, step } from "../../../base/progress.ts";
import { oneLine, shortened } from "../../../base/text/phrases.ts";
import { connect } from "../../../code/repo/mirror/connect.ts";
import { causeOf, remoteFailure } from "../../../code/repo/mirror/failures.ts";
import { callRemote } from "../../../code/repo/mirror/remote.ts";
import { type HostedRepository, remoteOf } from "../../connections/hosted.ts";
import { assertBranchName, gitIn } from "./copy-commit.ts";
import { resultIn, type RunFolder } from "./run-folder.ts";

export interface Push extends RunFolder {
  /** The commit that an earlier run left on this branch. No other is ever overwritten. */
  replaces?: string;
}

/** Pushes the agent's commit as a new branch. Pushing the same commit again does nothing. */
export async function pushBranch(
  repository: HostedRepository,
  target: Push,
  controls: Controls = {},
): Promise<void> {
  const { mirror, address, credentials } = remoteOf(repository, controls);
  const { branch, replaces = "" } = target;
  await assertBranchName(branch);
  step(controls, `Pushing ${branch} to ${address.name}`);
  const git = gitIn(resultIn(target), controls.signal);
  const { remote } = await connect({ ...mirror, git }, address, credentials, { allRefs: false });
  const ref = `refs/heads/${branch}`;
  // With an empty value, the push succeeds only if the host has no such branch.
  const lease = `--force-with-lease=${ref}:${replaces}`;
  const args = ["push", "--progress", lease, "--", remote.url, `${ref}:${ref}`];
  const { ok, stderr } = await callRemote(git, remote, args);
  if (ok) return;

  if (stderr.includes("(stale info)")) {
    throw badInput(
      "branch_taken",
      `${address.name} already has other work on ${branch}.`,
      "Nothing was overwritten. Use another branch, or delete that one on the host.",
    );
  }
  const reason = /\[remote rejected\].*?\((.*)\)/.exec(stderr)?.[1];
  if (reason) {
    const remarks = [...stderr.matchAll(/^remote: ([^\r\n%]+)$/gm)].map(([, remark]) => remark);
    const words = shortened(oneLine(redact([`${reason}.`, ...remarks].join(" "))), 400);
    throw outsideFailure(
      "push_refused",
      `${address.hostname} refused the branch ${branch}: ${words}`,
      "See the repository's rules for branches and pushes.",
    );
  }
  if (causeOf(stderr) !== "no_access") throw remoteFailure(remote, stderr);
  throw outsideFailure(
    "repo_no_write",
    `${address.name} can be read, but not written to.`,
    "It takes a token that may push branches.",
  );
}
