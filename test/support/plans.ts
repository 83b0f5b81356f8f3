import { git, write } from "./folders.ts";

/** Stores a plan of these packages at the repository's commit, as someone might write it by hand. */
export function storedPlan(root, packages, more = {}) {
  const commit = git(root, "rev-parse", "HEAD");
  const plan = {
    format: 1,
    id: "a1b2c3d4",
    intent: { title: "Take payments", kind: "feature" },
    brief: {},
    workstreams: [
      {
        id: "W1",
        title: "Payments",
        packages: packages.map(({ files, builds_on, ...each }, at) => ({
          id: `P${at + 1}`,
          title: `Package ${at + 1}`,
          ...(files && {
            approach: {
              files: files.map((file) => (file.path ? file : { path: file, action: "change" })),
              builds_on,
              repository: root,
              commit,
            },
          }),
          ...each,
        })),
      },
    ],
    planning_check: { outcome: "passed", rounds: 1 },
    codebase_check: { shown: false, id: null, note: "" },
    repository: root,
    folder: null,
    branch: "main",
    commit,
    dirty: false,
    created_at: new Date().toISOString(),
    model: null,
    usage: { requests: 0, input_tokens: 0, output_tokens: 0, estimated: false },
    ...more,
  };
  write(root, { [`.groundplan/plans/plan-${plan.id}/plan.json`]: JSON.stringify(plan) });
  return plan;
}
