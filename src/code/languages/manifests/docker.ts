import { parseYaml } from "../../../base/text/yaml.ts";
import { at, entries, logicalLines, quotedIn, string, strings } from "./data.ts";
import { type Job, type Reader, starts } from "./declared.ts";

interface Stage {
  name: string;
  image: string;
  ports: string[];
  ENTRYPOINT?: string;
  CMD?: string;
}

export const readDockerfile: Reader = (text) => {
  const stages: Stage[] = [];
  const launches: string[] = [];
  for (const line of logicalLines(text)) {
    const [keyword = "", ...all] = line.trim().split(/\s+/);
    const instruction = keyword.toUpperCase();
    const words = all[0]?.startsWith("[") ? quotedIn(line) : all;
    const stage = stages.at(-1);
    // Python in a here-document also has lines that begin with "from".
    if (instruction === "FROM" && !words.includes("import")) {
      const [image = "", , name = "image"] = words.filter((word) => !word.startsWith("--"));
      const base = stages.find((earlier) => earlier.name === image);
      stages.push({ ports: [], ...base, name, image });
    } else if (stage && instruction === "EXPOSE")
      stage.ports = [...new Set([...stage.ports, ...words])];
    else if (stage && (instruction === "CMD" || instruction === "ENTRYPOINT")) {
      stage[instruction] = words.join(" ");
      launches.push(words.join(" "));
    }
  }
  return {
    pipeline: { kind: "deployment", system: "Docker", jobs: stages.map(jobOf) },
    starts: starts("shell", "server", "the command", launches),
  };
};

function jobOf({ name, image, ports, ENTRYPOINT, CMD }: Stage): Job {
  const command = [ENTRYPOINT, CMD].filter(Boolean).join(" ");
  const parts = [
    `from ${image}`,
    ports.length > 0 && `port ${ports.join(" ")}`,
    command && `runs ${command}`,
  ];
  return { name, does: parts.filter(Boolean).join("; ") };
}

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
