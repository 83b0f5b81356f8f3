import { parseYaml } from "../../../base/text/yaml.ts";
import { at, entries, logicalLines, quotedIn, string, strings } from "./data.ts";
import { type Job, type Reader, starts } from "./declared.ts";

export const readDockerfile: Reader = (text) => {
  const stages: Job[] = [];
  const launches: string[] = [];
  for (const line of logicalLines(text)) {
    const [keyword = "", ...all] = line.trim().split(/\s+/);
    const instruction = keyword.toUpperCase();
    const words = all[0]?.startsWith("[") ? quotedIn(line) : all;
    const stage = stages.at(-1);
    // Python in a here-document also has lines that begin with "from".
    if (instruction === "FROM" && !words.includes("import")) {
      const [image = "", , name] = words.filter((word) => !word.startsWith("--"));
      stages.push({ name: name ?? "image", does: `from ${image}` });
    } else if (stage && instruction === "EXPOSE") stage.does += `; port ${words.join(" ")}`;
    else if (stage && (instruction === "CMD" || instruction === "ENTRYPOINT")) {
      stage.does += `; runs ${words.join(" ")}`;
      launches.push(words.join(" "));
    }
  }
  return {
    pipeline: { kind: "deployment", system: "Docker", jobs: stages },
    starts: starts("shell", "server", "the command", launches),
  };
};

export const readCompose: Reader = (text) => {
  const services = entries(at(parseYaml(text), "services"));
  if (services.length === 0) return {};

  const jobs = services.map(([name, service]) => {
    const image = string(at(service, "image")) ?? (at(service, "build") ? "built here" : "");
    return { name, does: [image, commandOf(service)].filter(Boolean).join("; runs ") };
  });
  const commands = services.map(([, service]) => commandOf(service));
  return {
    pipeline: { kind: "deployment", system: "Docker Compose", jobs },
    starts: starts("shell", "server", "a command", commands),
  };
};

function commandOf(service: unknown): string {
  return strings(at(service, "command")).join(" ");
}
