import { captures } from "./data.ts";
import { builtIn, type Dependency, type Reader } from "./declared.ts";

export const readGoMod: Reader = (text) => {
  const name = /^module[ \t]+"?([^\s"]+)/m.exec(text)?.[1];
  if (name === undefined) throw new Error("it has no module line");
  const required = [
    ...captures(text, /^require ?\(([^)]*)/gm).flatMap((block) => block.split("\n")),
    ...captures(text, /^require ([^(\n]+)$/gm),
  ];
  const runtime = required.flatMap((line): Dependency[] => {
    const [, module, version] = /^(\w\S*)\s+(v\S+)/.exec(line.trim()) ?? [];
    return module && version && !line.includes("// indirect") ? [[module, version]] : [];
  });
  return {
    package: { ecosystem: "go", name, runtime, development: [] },
    commands: builtIn("go", "build ./...", "test ./..."),
  };
};
