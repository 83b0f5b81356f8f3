import { type Controls, step } from "../../../base/progress.ts";
import { type HostedRepository, reach } from "../../connections/hosted.ts";
import { type Push, pushWork } from "../git/push.ts";
/** A coding run's last steps, after `cloneForAgent` and `collectWork`. Both can be repeated. */
import type { Proposal } from "./host-api.ts";
import { openDraft, type OpenedPullRequest } from "./open.ts";

export async function pushBranch(
  repository: HostedRepository,
  work: Push,
  controls: Controls = {},
): Promise<void> {
  const { mirror, ...target } = reach(repository, controls);
  await pushWork(mirror, target, work);
}

/** Opens one draft pull or merge request for a pushed branch, or gives the one that is open. */
export async function openPullRequest(
  repository: HostedRepository,
  proposal: Proposal,
  controls: Controls = {},
): Promise<OpenedPullRequest> {
  const { address, credentials } = reach(repository, controls);
  step(controls, `Opening a draft pull request on ${address.name}`);
  return openDraft(address, credentials.logins[0], proposal, controls.signal);
}
