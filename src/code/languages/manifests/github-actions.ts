import { parseYaml } from "../../../base/text/yaml.ts";
import { at, entries, keys, list, string, strings } from "./data.ts";
import type { Reader } from "./declared.ts";

/** Nearly every job has these steps, so they say nothing about it. */
const PREPARATION = /checkout|\/setup-|-setup\b|cache|-artifact|login-action|metadata-action/;

export const readGitHubWorkflow: Reader = (text) => {
  const workflow = parseYaml(text);
  const on = at(workflow, "on");
  return {
    pipeline: {
      kind: "ci",
      system: "GitHub Actions",
      name: string(at(workflow, "name")),
      triggers: [...strings(on), ...keys(on)],
      jobs: entries(at(workflow, "jobs")).map(([name, job]) => ({
        name,
        does: [job, ...list(at(job, "steps"))].flatMap(workOf).join("; "),
      })),
    },
  };
};

function workOf(step: unknown): string[] {
  const actions = strings(at(step, "uses")).map((action) => action.split("@")[0]!);
  return [...strings(at(step, "run")), ...actions.filter((action) => !PREPARATION.test(action))];
}
