import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { SETTING_KEYS } from "../../src/base/settings/schema.ts";
import * as library from "../../src/library.ts";
import { TOOLS } from "../../src/mcp/tools/table.ts";
import { commands } from "./surface.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const read = (path) => readFileSync(join(ROOT, path), "utf8");
const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, String(name)));

const PAGES = [
  ...readdirSync(ROOT).filter((name) => name.endsWith(".md")),
  ...filesIn("docs", ".md"),
];
const MANUAL = PAGES.map(read).join("\n");
const absentFrom = (text, names) =>
  [...new Set<string>(names)].filter(
    (name) => !new RegExp(`(?<![\\w-])${name}(?![\\w-])`).test(text),
  );

function helpOf(command) {
  let help = "";
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return help;
}

/** The words of a command line that the program doesn't know: a command, or a flag. */
function strayWords(line) {
  const words = line
    .replaceAll(/"[^"]*"|'[^']*'/g, "TEXT")
    .split(/ (?:--|[|<>#]+|&&) /)[0]
    .trim()
    .split(/\s+/);
  const named = commands().filter(({ words: name }) =>
    name.every((word, at) => words[at + 1] === word),
  );
  const flags = named.flatMap(({ command }) => command.options.map(({ long }) => long));
  const given = words.flatMap((word) => /^\[?(--[a-z-]+)/.exec(word)?.[1] ?? []);
  // `trace` takes a flag that is not its own as the name to trace.
  if (words[1] === "trace") return [];
  const isCommandUnknown = named.length === 1 && /^[a-z]/.test(words[1] ?? "");
  return [
    ...(isCommandUnknown ? [words[1]] : []),
    ...given.filter((flag) => ![...flags, "--help"].includes(flag)),
  ];
}

test("the reference names every command, function and setting", () => {
  const top = commands().filter(({ words }) => words.length === 1);

  expect(
    absentFrom(
      read("docs/cli.md"),
      top.map(({ words }) => words[0]),
    ),
  ).toEqual([]);
  expect(absentFrom(read("docs/library.md"), Object.keys(library))).toEqual([]);
  expect(absentFrom(read("docs/settings.md"), SETTING_KEYS)).toEqual([]);
});

test("the manual tells of every flag, variable and MCP tool", () => {
  const flags = commands().flatMap(({ command }) => command.options.map(({ long }) => long));
  const variables = filesIn("src", ".ts").flatMap(
    (file) => read(file).match(/\bGROUNDPLAN_[A-Z_]*[A-Z]\b/g) ?? [],
  );

  expect(absentFrom(MANUAL, [...flags, ...variables, ...TOOLS.map(({ name }) => name)])).toEqual(
    [],
  );
});

test("every command's help has examples", () => {
  const bare = commands().filter(
    ({ command, words }) =>
      words.length > 0 && !helpOf(command).includes("Examples:\n  groundplan "),
  );

  expect(bare.map(({ words }) => words.join(" "))).toEqual([]);
});

test("every command line in the manual and the help is one that the program takes", () => {
  const text = [MANUAL, ...commands().map(({ command }) => helpOf(command))].join("\n");
  const lines = text.match(/(?<=^[$ ]*|`)groundplan [^`\n]+/gm);

  expect(lines.length).toBeGreaterThan(100);
  expect(strayWords("groundplan find x --no-such-flag")).toEqual(["--no-such-flag"]);
  expect(lines.filter((line) => strayWords(line).length > 0)).toEqual([]);
});

test("every link between pages leads to a file, and to a heading in it", () => {
  const anchorsIn = (page) =>
    Array.from(read(page).matchAll(/^#+ (.+)/gm), ([, heading]) =>
      heading
        .toLowerCase()
        .replaceAll(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path === "" ? page : join(dirname(page), path);
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsIn(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );

  expect(broken).toEqual([]);
  expect(absentFrom(read("README.md"), filesIn("docs", ".md"))).toEqual([]);
});
