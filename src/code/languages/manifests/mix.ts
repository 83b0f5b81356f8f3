import { builtIn, type Dependency, type Reader, starts } from "./declared.ts";

const DEPENDENCY = /\{:(\w+),\s*(?:"([^"\n]*)"|(?=git|path|in_umbrella))([^{}]{0,300})\}/g;

/** Elixir, and never run: only what it spells out is read. */
export const readMix: Reader = (whole, { isAbove }) => {
  const text = whole.replaceAll(/^[ \t]*#.*/gm, "");
  const all = [...text.matchAll(DEPENDENCY)];
  const listed = (isForDevelopment: boolean): Dependency[] =>
    all
      .filter((match) => /only:(?!.*:prod)/.test(match[3]!) === isForDevelopment)
      .map((match) => [match[1]!, match[2] ?? ""]);
  const name = /\bapp: :(\w+)/.exec(text)?.[1];
  const runtime = listed(false);
  const serves = runtime.some(([dependency]) => dependency === "phoenix");
  return {
    package: {
      ecosystem: "hex",
      name,
      description: /(?:\bdescription:|@description) "([^"\n]+)"/.exec(text)?.[1],
      runtime,
      development: listed(true),
    },
    commands: isAbove("mix.exs")
      ? []
      : builtIn("mix", "deps.get", "compile", "test", ...(serves ? ["phx.server"] : [])),
    starts: starts("file", "library", "app", name && !serves ? [`lib/${name}.ex`] : []),
  };
};
