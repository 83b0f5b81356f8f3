import { parse } from "smol-toml";
import { at, list, string, strings, values, versions } from "./data.ts";
import { builtIn, type Dependency, type Reader, starts } from "./declared.ts";

export const readCargo: Reader = (text, { isAbove }) => {
  const manifest = parse(text);
  const tables = [manifest, manifest.workspace, ...values(manifest.target)];
  const listed = (key: string): Dependency[] => tables.flatMap((table) => versions(at(table, key)));

  return {
    package: {
      ecosystem: "cargo",
      name: string(at(manifest, "package", "name")),
      description: string(at(manifest, "package", "description")),
      runtime: listed("dependencies"),
      development: [...listed("dev-dependencies"), ...listed("build-dependencies")],
    },
    commands: isAbove("Cargo.toml") ? [] : builtIn("cargo", "build", "test"),
    starts: [
      ...starts("file", "program", "[[bin]]", pathsOf(manifest.bin)),
      ...starts("file", "library", "[lib]", pathsOf(manifest.lib)),
    ],
  };
};

function pathsOf(targets: unknown): string[] {
  return list(targets).flatMap((target) => strings(at(target, "path")));
}
