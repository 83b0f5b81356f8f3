import { at, entries, parseJson, string, strings, values, versions } from "./data.ts";
import { type Reader, starts, type Surroundings } from "./declared.ts";

const LOCKFILES = [
  ["pnpm-lock.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
  ["bun.lock", "bun"],
  ["bun.lockb", "bun"],
  ["package-lock.json", "npm"],
] as const;

export const readPackageJson: Reader = (text, surroundings) => {
  const manifest = parseJson(text);
  const field = (...keys: string[]): unknown => at(manifest, ...keys);
  const manager = managerOf(string(field("packageManager")), surroundings);
  const exported = field("exports", ".") ?? field("exports");
  return {
    package: {
      ecosystem: "npm",
      name: string(field("name")),
      description: string(field("description")),
      isPrivate: field("private") === true && !exported && !field("types"),
      runtime: [...versions(field("peerDependencies")), ...versions(field("dependencies"))],
      development: [
        ...versions(field("devDependencies")),
        ...versions(field("optionalDependencies")),
      ],
    },
    commands: entries(field("scripts")).map(([name, line]) => ({
      run: `${manager} run ${name}`,
      does: string(line) ?? "",
    })),
    starts: [
      ...starts("file", "program", "bin", leavesOf(field("bin"))),
      ...["start", "serve"].flatMap((name) =>
        starts("shell", "server", `the ${name} script`, strings(field("scripts", name))),
      ),
      ...["source", "main", "module"].flatMap((name) =>
        starts("file", "library", name, strings(field(name))),
      ),
      ...starts("file", "library", "exports", leavesOf(exported)),
    ],
  };
};

export const readDenoJson: Reader = (text) => {
  const manifest = parseJson(text);
  return {
    package: {
      ecosystem: "deno",
      name: string(at(manifest, "name")),
      runtime: versions(at(manifest, "imports")),
      development: [],
    },
    commands: entries(at(manifest, "tasks")).map(([name, task]) => ({
      run: `deno task ${name}`,
      does: string(task) ?? string(at(task, "command")) ?? "",
    })),
    starts: starts("file", "library", "exports", leavesOf(at(manifest, "exports"))),
  };
};

function managerOf(declared: string | undefined, { isBeside, isAbove }: Surroundings): string {
  const found =
    LOCKFILES.find(([, manager]) => declared?.startsWith(`${manager}@`)) ??
    LOCKFILES.find(([name]) => isBeside(name)) ??
    LOCKFILES.find(([name]) => isAbove(name));
  return found?.[1] ?? "npm";
}

function leavesOf(value: unknown): string[] {
  return [...strings(value), ...values(value).flatMap(leavesOf)];
}
