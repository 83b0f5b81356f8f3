import { parseYaml } from "../../../base/text/yaml.ts";
import { at, captures, entries, list, string, strings } from "./data.ts";
import type { Job, Reader } from "./declared.ts";

const SCRIPT_KEYS = [
  "script",
  "run",
  "command",
  "commands",
  "bash",
  "pwsh",
  "build_script",
  "test_script",
];
const NAME_KEYS = ["name", "job", "label", "displayName"];
const MAX_DEPTH = 10;

/** CI systems differ in their keys, but in all of them a job is a named thing with scripts in it. */
export function yamlCi(system: string): Reader {
  return (text) => ({ pipeline: { kind: "ci", system, jobs: jobsIn(parseYaml(text), "main", 0) } });
}

export const readJenkinsfile: Reader = (text) => {
  const stages = text.split(/\bstage ?\(["']([^"'\n]+)["']\)/).slice(1);
  const jobs = stages.flatMap((name, place) => {
    if (place % 2 === 1) return [];
    return [
      { name, does: captures(stages[place + 1]!, /\b(?:sh|bat) ["']+([^"'\n]+)/g).join("; ") },
    ];
  });
  return { pipeline: { kind: "ci", system: "Jenkins", jobs } };
};

function jobsIn(node: unknown, key: string, depth: number): Job[] {
  // GitLab's templates begin with a dot, and are not run.
  if (depth > MAX_DEPTH || key.startsWith(".")) return [];
  if (Array.isArray(node)) return node.flatMap((item) => jobsIn(item, key, depth + 1));
  const scripts = [node, ...(depth > 0 ? list(at(node, "steps")) : [])].flatMap(scriptsOf);
  if (scripts.length === 0)
    return entries(node).flatMap(([name, inner]) => jobsIn(inner, name, depth + 1));
  const [name = key] = NAME_KEYS.flatMap((field) => string(at(node, field)) ?? []);
  return [{ name, does: scripts.join("; ") }];
}

function scriptsOf(step: unknown): string[] {
  return SCRIPT_KEYS.flatMap((key) => strings(at(step, key, "command") ?? at(step, key)));
}
