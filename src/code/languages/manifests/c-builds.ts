import { at, captures, list, logicalLines, parseJson, string } from "./data.ts";
import { builtIn, type Dependency, type Reader } from "./declared.ts";

const CMAKE_PACKAGE = /\b(?:find_package|FetchContent_Declare)\(\s*([\w-]+)(?: (\d[\d.]*))?/gi;

export const readCMake: Reader = (whole, { isAbove }) => {
  const text = logicalLines(whole).join("\n");
  const tests = /\benable_testing\b|\bCTest\b/.test(text) ? ["--test-dir build"] : [];
  return {
    package: {
      ecosystem: "cmake",
      name: /^project ?\(\s*([\w.+-]+)/im.exec(text)?.[1],
      description: /^project ?\([^)]*\bDESCRIPTION "([^"]+)"/im.exec(text)?.[1],
      runtime: Array.from(text.matchAll(CMAKE_PACKAGE), ([, name, version = ""]) => [
        name!,
        version,
      ]),
      development: [],
    },
    commands: isAbove("CMakeLists.txt")
      ? []
      : [...builtIn("cmake", "-B build", "--build build"), ...builtIn("ctest", ...tests)],
  };
};

export const readMeson: Reader = (text, { isAbove }) => ({
  package: {
    ecosystem: "meson",
    name: /^project\(\s*'([^']+)'/m.exec(text)?.[1],
    runtime: captures(text, /\bdependency\(\s*'([^']+)'/g).map((name) => [name, ""]),
    development: [],
  },
  commands: isAbove("meson.build")
    ? []
    : builtIn("meson", "setup build", "compile -C build", "test -C build"),
});

export const readAutoconf: Reader = (text) => ({
  package: {
    ecosystem: "autoconf",
    name: /^AC_INIT\(\[?([\w .+-]+)/m.exec(text)?.[1],
    runtime: captures(text, /\bAC_CHECK_LIB\(\[?([\w-]+)/g).map((name) => [name, ""]),
    development: [],
  },
  commands: builtIn("autoreconf", "-i && ./configure && make"),
});

export const readVcpkg: Reader = (text) => {
  const manifest = parseJson(text);
  const runtime = list(at(manifest, "dependencies")).flatMap((port): Dependency[] => {
    const name = string(port) ?? string(at(port, "name"));
    return name === undefined ? [] : [[name, string(at(port, "version>=")) ?? ""]];
  });
  return {
    package: { ecosystem: "vcpkg", name: string(at(manifest, "name")), runtime, development: [] },
  };
};

export const readConan: Reader = (text) => {
  const required = /^\[requires\]([^[]*)/m.exec(text)?.[1] ?? "";
  const runtime = Array.from(
    required.matchAll(/^([\w.+-]+)\/([^\s@#]+)/gm),
    ([, name, version]): Dependency => [name!, version!],
  );
  return { package: { ecosystem: "conan", runtime, development: [] } };
};
