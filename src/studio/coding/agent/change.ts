import { join } from "node:path";
import { badInput, type GroundplanError, outsideFailure } from "../../../base/errors.ts";
import { quotedPath } from "../../../base/guard/quoting.ts";
import { notice, step } from "../../../base/progress.ts";
import { counted } from "../../../base/text/phrases.ts";
import { openSnapshot } from "../../../code/repo/snapshot.ts";
import type { Agent } from "../../backend/config.ts";
import { rulesFor } from "../../connections/open.ts";
import { type Attempt, openAt, type Change } from "../attempt.ts";
import { checkpoint, codingRunRow, storedFile } from "../checkpoints.ts";
import { cloneForAgent } from "../git/clone.ts";
import { type CollectedChange, collectChange } from "../git/collect.ts";
import { packChange, patchOfChange, unpackChange } from "../git/pack.ts";
import { resultIn } from "../git/run-folder.ts";
import { guardTask } from "../prepare-task.ts";
import { promptFor } from "../task.ts";
import { agentEnvironment } from "./environment.ts";
import { runAgent } from "./run-agent.ts";

const MAX_STARTS = 3;
const MAX_MB = 20;

/** Has the agent do the work, and stores its commit, from which any machine can go on. */
export async function makeChange(attempt: Attempt, agent: Agent): Promise<void> {
  const { job, run, task, connection, directory } = attempt;
  if (run.agent_starts >= MAX_STARTS) throw interrupted();
  const { snapshot: base } = await openAt(attempt, connection.branch);
  if (base.dirty) notice(job, "The folder has uncommitted changes, which the agent does not get.");
  const folder = { directory, branch: run.branch };
  const clone = await cloneForAgent(base, folder, job);

  const environment = await agentEnvironment(job.backend, connection);
  await checkpoint(job, { agent_starts: run.agent_starts + 1 });
  const isRestart = run.agent_starts > 0;
  const prompt = promptFor(await guardTask(job.backend, task, job.row.intent_id ?? ""));
  const fault = await runAgent(job, { agent, environment, clone, prompt, isRestart });

  const details = { message: task.package.title, date: new Date() };
  const { commit, left_out } = await collectChange(base, { ...folder, ...details }, job);
  for (const message of leftOutNotices(left_out)) notice(job, message);
  if (commit === null)
    throw fault ? outsideFailure(fault.code, fault.message, fault.hint) : unchanged();

  const pack = await packChange(folder, MAX_MB * 2 ** 20, job.signal);
  const patch = pack && (await patchOfChange(folder, MAX_MB * 2 ** 20, job.signal));
  if (!patch) throw tooLarge();
  if (environment.secrets.some((secret) => patch.includes(secret))) throw holdsSecret();
  const made = { base_commit: base.commit, base_branch: base.branch, head_commit: commit };
  await checkpoint(job, { ...made, fault: fault && JSON.stringify(fault) }, { pack, patch });
}

/** The agent's stored commit, as a repository in this attempt's folder. */
export async function openChange(attempt: Attempt): Promise<Change> {
  const { job, run, directory } = attempt;
  const { backend, signal } = job;
  const { base_commit, head_commit } = await codingRunRow(backend, run.id);
  const folder = { directory, branch: run.branch };
  if (run.head_commit !== null) {
    step(job, "Taking up the agent's work");
    const { snapshot: base } = await openAt(attempt, base_commit);
    const pack = await storedFile(backend, run.id, "pack");
    await unpackChange(base, { ...folder, commit: run.head_commit, pack }, signal);
  }
  const rules = await rulesFor(backend.config, attempt.connection);
  const where = { repo: resultIn(folder), cwd: directory, rules, signal };
  return {
    before: await openSnapshot({ ...where, ref: base_commit ?? "" }),
    after: await openSnapshot({ ...where, ref: head_commit ?? "" }),
    cache: { directory: join(directory, "cache"), maxBytes: Infinity },
  };
}

function leftOutNotices(leftOut: CollectedChange["left_out"]): string[] {
  const nested = leftOut.filter(({ reason }) => reason === "nested_repository");
  const hidden = leftOut.length - nested.length;
  return [
    ...nested.map(({ path }) => `Not committed: ${quotedPath(path)}, which is another repository.`),
    ...(hidden > 0 ? [`Not committed: ${counted(hidden, "new file")} of a never-read kind.`] : []),
  ];
}

function interrupted(): GroundplanError {
  return outsideFailure(
    "agent_interrupted",
    `The agent was interrupted ${MAX_STARTS} times, as the process that ran it stopped.`,
    "Run it again. If it goes on, the machine may be short of memory.",
  );
}

function unchanged(): GroundplanError {
  return outsideFailure(
    "no_changes",
    "The agent changed nothing.",
    "Its log may say why. It may lack the permission to edit files.",
  );
}

function tooLarge(): GroundplanError {
  return badInput(
    "work_too_large",
    `The agent's change is over ${MAX_MB} MB, so it was not kept.`,
    "See that the repository's `.gitignore` covers what installs and builds leave behind.",
  );
}

function holdsSecret(): GroundplanError {
  return outsideFailure(
    "work_holds_secret",
    "The agent put its own key, or one of the Studio's, in a file. The change was not kept.",
    "Tell whoever runs this Studio, and run it again.",
  );
}
