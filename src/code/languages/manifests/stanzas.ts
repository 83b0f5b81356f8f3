import { builtIn, type Dependency, type Reader } from "./declared.ts";

/** Cabal and R both write `Field: value`, which goes on over the lines that are indented further. */
function fields(text: string, name: string): string[] {
  const field = new RegExp(String.raw`^( *)${name}:(.*(?:\n\1[ \t].*)*)`, "gim");
  return Array.from(text.replaceAll(/^[ \t]*--.*\n/gm, "").matchAll(field), (match) =>
    match[2]!.replaceAll(/\s+/g, " ").trim(),
  );
}

function dependencies(lists: string[]): Dependency[] {
  const all = lists
    .flatMap((list) => list.split(","))
    .flatMap((entry): Dependency[] => {
      const [, name, version] = /^ ?([A-Za-z][\w.-]*) ?\(?([^()]*)/.exec(entry) ?? [];
      return name ? [[name, version!.trim()]] : [];
    });
  return [...new Map(all)];
}

export const readCabal: Reader = (text) => ({
  package: {
    ecosystem: "hackage",
    name: fields(text, "name")[0],
    description: fields(text, "synopsis")[0],
    runtime: dependencies(fields(text, "build-depends")),
    development: [],
  },
  commands: builtIn("cabal", "build", "test"),
});

export const readRDescription: Reader = (text) => {
  const [name] = fields(text, "Package");
  if (name === undefined) return {};
  return {
    package: {
      ecosystem: "cran",
      name,
      description: fields(text, "Title")[0],
      runtime: dependencies(fields(text, "(?:Depends|Imports)")),
      development: dependencies(fields(text, "Suggests")),
    },
    commands: builtIn("R CMD", "build .", "check ."),
  };
};
