import { parseYaml } from "../../../base/text/yaml.ts";
import { at, entries, string, strings } from "./data.ts";
import type { Reader } from "./declared.ts";

export const readTaskfile: Reader = (text) => ({
  commands: entries(at(parseYaml(text), "tasks"))
    .filter(([, task]) => at(task, "internal") !== true)
    .map(([name, task]) => ({
      run: `task ${name}`,
      does:
        string(at(task, "desc")) ?? strings(at(task, "cmds") ?? at(task, "cmd") ?? task).join("; "),
    })),
});
