import { builtIn, type Dependency, type Reader } from "./declared.ts";

const DEPENDENCY = /\.package\([^()]{0,200}?url: *"([^"\n]+)"(?:[^"\n]{0,60}"(\d[^"\n]*)")?/g;

export const readSwiftPackage: Reader = (text, { isAbove }) => ({
  package: {
    ecosystem: "swift",
    name: /\bPackage\(\s*name: *"([^"\n]+)"/.exec(text)?.[1],
    runtime: Array.from(text.matchAll(DEPENDENCY), ([, url, version = ""]): Dependency => [
      url!.slice(url!.lastIndexOf("/") + 1).replace(/\.git$/, ""),
      version,
    ]),
    development: [],
  },
  commands: isAbove("Package.swift") ? [] : builtIn("swift", "build", "test"),
});
