import { parse as parseToml } from "smol-toml";
import { parseYaml } from "../../../base/text/yaml.ts";
import { at, entries, parseJson, string, strings } from "./data.ts";
import { type Job, type Reader, starts } from "./declared.ts";

const RUNS_SOMETHING = /command$|^(?:cmd|handler|entrypoint|main)$/i;
const MAX_DEPTH = 4;

/** A hosting platform's file: its name for the app, and the commands and handlers that it runs. */
export function hostedOn(system: string): Reader {
  return (text, { path }) => {
    const parse = path.endsWith(".toml")
      ? parseToml
      : /\.jsonc?$/.test(path)
        ? parseJson
        : parseYaml;
    const config = parse(text);
    const [name] = strings(["name", "app", "service"].map((key) => at(config, key)));
    const jobs = commandsIn(config, []);
    const launches = jobs.filter((job) => !/build|install/i.test(job.name));
    return {
      pipeline: { kind: "deployment", system, name, jobs },
      starts: launches.flatMap((job) => starts("shell", "server", job.name, [job.does])),
    };
  };
}

function commandsIn(node: unknown, trail: string[]): Job[] {
  if (trail.length > MAX_DEPTH) return [];
  const children = Array.isArray(node) ? Object.entries<unknown>(node) : entries(node);
  return children.flatMap(([key, value]) => {
    const does = string(value);
    if (does === undefined) return commandsIn(value, [...trail, key]);
    const isCommand = RUNS_SOMETHING.test(key) || trail.at(-1) === "processes";
    return isCommand ? [{ name: [...trail, key].join("."), does }] : [];
  });
}
