import { parse } from "smol-toml";
import { at, entries, string, strings, values, versions } from "./data.ts";
import { type Command, type Reader, type Start, starts } from "./declared.ts";
import { requirements } from "./requirements.ts";

/** What to type before a task's name, and where under `[tool]` the tasks stand. */
const TASK_TABLES = [
  ["poe", "poe", "tasks"],
  ["pdm run", "pdm", "scripts"],
  ["hatch run", "hatch", "envs", "default", "scripts"],
  ["task", "taskipy", "tasks"],
  ["pixi run", "pixi", "tasks"],
  ["tox -e", "tox", "env"],
] as const;

export const readPyproject: Reader = (text) => {
  const manifest = parse(text);
  const { project, tool } = manifest;
  const poetry = at(tool, "poetry");
  const either = (key: string): unknown => at(project, key) ?? at(poetry, key);
  const name = string(either("name"));
  const groups = [
    ...values(at(project, "optional-dependencies")),
    ...values(manifest["dependency-groups"]),
    ...values(at(tool, "pdm", "dev-dependencies")),
    at(tool, "uv", "dev-dependencies"),
  ];
  const scripts = [...values(either("scripts")), ...values(at(project, "gui-scripts"))];
  return {
    // Many of these files only configure tools.
    ...((project ?? poetry ?? manifest["dependency-groups"]) !== undefined && {
      package: {
        ecosystem: "pypi",
        name,
        description: string(either("description")),
        runtime: [
          ...requirements(strings(at(project, "dependencies"))),
          ...versions(at(poetry, "dependencies")).filter(([needed]) => needed !== "python"),
        ],
        development: [
          ...requirements(groups.flatMap(strings)),
          ...versions(at(poetry, "dev-dependencies")),
          ...values(at(poetry, "group")).flatMap((group) => versions(at(group, "dependencies"))),
        ],
      },
    }),
    commands: TASK_TABLES.flatMap(([runner, ...table]) => tasksOf(runner, at(tool, ...table))),
    starts: pythonStarts(name, strings(scripts)),
  };
};

export const readPipfile: Reader = (text) => {
  const manifest = parse(text);
  return {
    package: {
      ecosystem: "pypi",
      runtime: versions(manifest.packages),
      development: versions(manifest["dev-packages"]),
    },
    commands: tasksOf("pipenv run", manifest.scripts),
  };
};

/** Scripts are written `module:function`. A distribution is usually imported by its own name. */
export function pythonStarts(name: string | undefined, scripts: string[]): Start[] {
  const imported = strings(name?.toLowerCase().replaceAll("-", "_"));
  return [
    ...starts("module", "program", "scripts", scripts),
    ...starts("module", "library", "name", imported),
  ];
}

function tasksOf(runner: string, table: unknown): Command[] {
  return entries(table).map(([name, task]) => ({
    run: `${runner} ${name}`,
    does: strings(at(task, "cmd") ?? at(task, "shell") ?? at(task, "description") ?? task).join(
      "; ",
    ),
  }));
}
