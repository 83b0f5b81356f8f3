import { at, parseIni, string } from "./data.ts";
import { type Declared, type Job, type Reader, starts } from "./declared.ts";

export const readProcfile: Reader = (text) =>
  running(
    "Procfile",
    Array.from(text.matchAll(/^([\w-]+):(.+)/gm), ([, name, does]) => ({
      name: name!,
      does: does!,
    })),
  );

export const readSystemdUnit: Reader = (text) => {
  const does = string(at(parseIni(text), "Service", "ExecStart"));
  return does === undefined ? {} : running("systemd", [{ name: "service", does }]);
};

function running(system: string, jobs: Job[]): Declared {
  return {
    pipeline: { kind: "deployment", system, jobs },
    starts: jobs.flatMap(({ name, does }) => starts("shell", "server", name, [does])),
  };
}
