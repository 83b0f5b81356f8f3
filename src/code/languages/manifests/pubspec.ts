import { parseYaml } from "../../../base/text/yaml.ts";
import { at, string, versions } from "./data.ts";
import { builtIn, type Reader, starts } from "./declared.ts";

export const readPubspec: Reader = (text, { isAbove }) => {
  const manifest = parseYaml(text);
  const name = string(at(manifest, "name"));
  const runtime = versions(at(manifest, "dependencies"));
  const tool = runtime.some(([dependency]) => dependency === "flutter") ? "flutter" : "dart";
  return {
    package: {
      ecosystem: "pub",
      name,
      description: string(at(manifest, "description")),
      runtime,
      development: versions(at(manifest, "dev_dependencies")),
    },
    commands: isAbove("pubspec.yaml") ? [] : builtIn(tool, "pub get", "test"),
    starts: starts("file", "library", "name", name ? [`lib/${name}.dart`] : []),
  };
};
