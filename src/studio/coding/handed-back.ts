import { badInput, GroundplanError } from "../../base/errors.ts";
import { defaultBranchRefs, mergeBase } from "../../code/repo/history/ancestry.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { type Attempt, openAt, type Change } from "./attempt.ts";
import { checkpoint } from "./checkpoints.ts";

/** A person's branch, against its merge base with the connection's branch. The first attempt pins both commits. */
export async function openHandedBack(attempt: Attempt): Promise<Change> {
  const { job, run } = attempt;
  const { snapshot: after, cache } = await openAt(attempt, run.head_commit ?? run.branch).catch(
    (error: unknown) => {
      throw error instanceof GroundplanError && error.code === "ref_not_found"
        ? noSuchBranch(attempt)
        : error;
    },
  );
  const base = run.base_commit ?? (await mergeBaseOf(attempt, after));
  await checkpoint(job, { base_commit: base, head_commit: after.commit });
  return { before: (await openAt(attempt, base)).snapshot, after, cache };
}

async function mergeBaseOf(attempt: Attempt, after: Snapshot): Promise<string> {
  const { run, connection } = attempt;
  const { snapshot: trunk } = await openAt(attempt, connection.branch);
  // In a folder, what is checked out may be this very branch.
  const isCheckedOut = trunk.kind === "work_tree" && !trunk.ref && trunk.commit === after.commit;
  const others = isCheckedOut ? await defaultBranchRefs(after) : [trunk.commit ?? "HEAD"];
  const fork = await mergeBase(after, others);
  if (fork === undefined)
    throw badInput(
      "base_unknown",
      `\`${run.branch}\` shares no history with the branch that ${connection.name} is read at.`,
      "Rebase it on that branch, and hand it back again.",
    );
  if (fork !== after.commit) return fork;
  throw badInput(
    "no_changes",
    `\`${run.branch}\` has no commits of its own.`,
    "Commit and push the work first. If it is merged already, mark the package as done.",
  );
}

function noSuchBranch({ run, connection }: Attempt): GroundplanError {
  return badInput(
    "branch_not_found",
    `${connection.name} has no branch \`${run.branch}\`.`,
    "Check its name, and that it has been pushed.",
  );
}
