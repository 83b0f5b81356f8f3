import { at, entries, parseJson, string, strings, versions } from "./data.ts";
import { type Reader, starts } from "./declared.ts";

export const readComposer: Reader = (text) => {
  const manifest = parseJson(text);
  return {
    package: {
      ecosystem: "composer",
      name: string(at(manifest, "name")),
      description: string(at(manifest, "description")),
      runtime: versions(at(manifest, "require")),
      development: versions(at(manifest, "require-dev")),
    },
    commands: entries(at(manifest, "scripts"))
      // Composer runs these by itself.
      .filter(([name]) => !/^(?:pre|post)-/.test(name))
      .map(([name, lines]) => ({ run: `composer run ${name}`, does: strings(lines).join("; ") })),
    starts: starts("file", "program", "bin", strings(at(manifest, "bin"))),
  };
};
