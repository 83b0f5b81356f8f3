import { posix } from "node:path";
import { type Role, roleOf } from "../code/repo/role.ts";
import type { Sizes } from "../code/repo/sizes.ts";
import type { CodeMeasure } from "./code/code-measure.ts";
import { cap, groupBy, ranked, sum, tally } from "./lists.ts";
import type { Block } from "./schema.ts";

type Problem = Block<"inventory">["problems"]["items"][number];

/** Each is a name, a colon, and extensions or whole file names. */
const CODE = `TypeScript: ts tsx mts cts, JavaScript: js jsx mjs cjs, Vue: vue, Svelte: svelte,
  Astro: astro, Python: py pyi, Cython: pyx pxd, Notebook: ipynb, Go: go, Rust: rs, Java: java,
  Kotlin: kt kts, Scala: scala, Groovy: groovy gradle, C#: cs, F#: fs, Visual Basic: vb,
  Ruby: rb rake, PHP: php, C: c h, C++: cc cpp cxx hh hpp hxx, Objective-C: m mm, Swift: swift,
  Dart: dart, Elixir: ex exs, Erlang: erl, Haskell: hs, OCaml: ml mli, Clojure: clj cljs cljc,
  Lisp: lisp el scm rkt, Elm: elm, Lua: lua, Perl: pl pm, R: r, Julia: jl, Zig: zig, Nim: nim,
  Crystal: cr, Fortran: f f90, COBOL: cob cbl, Pascal: pas, Assembly: asm s, CUDA: cu,
  Solidity: sol, GDScript: gd, Verilog: v sv, VHDL: vhd, Shell: sh bash zsh fish nu,
  PowerShell: ps1 psm1, Batch: bat cmd, Vim script: vim, Nix: nix, Terraform: tf, SQL: sql`;
const NOT_CODE = `HTML: html htm, CSS: css scss sass less styl, XAML: xaml,
  Templates: erb haml slim twig jinja jinja2 j2 hbs ejs njk mustache liquid tmpl tpl gohtml cshtml pug,
  Markdown: md mdx markdown, reStructuredText: rst, AsciiDoc: adoc, Text: txt, TeX: tex,
  JSON: json jsonc, YAML: yml yaml, TOML: toml, XML: xml, INI: ini cfg properties, Gettext: po pot,
  Protocol Buffers: proto, GraphQL: graphql gql, Make: makefile mk, Dockerfile: dockerfile`;

const parseTable = (table: string): [ending: string, name: string][] =>
  table.split(/,\s+/).flatMap((entry) => {
    const [name, endings] = entry.split(": ");
    return endings!.split(" ").map((ending): [string, string] => [ending, name!]);
  });

const LANGUAGES = new Map([...parseTable(CODE), ...parseTable(NOT_CODE)]);
const CODE_LANGUAGES = new Set(parseTable(CODE).map(([, name]) => name));

/** Counted with the rest, these would say more about tools and translators than about the project. */
const NOT_WRITTEN_HERE = new Set<Role>(["vendored", "generated", "translation"]);

/** An Ansible role, a Helm chart or an action is a program, though it is all YAML. */
const DECLARATIVE = /(?:^|\/)(?:tasks\/main|Chart|kustomization|action)\.ya?ml$/;

const MAX_PROBLEMS = 30;

export function languageOf(path: string): string {
  const { ext, base } = posix.parse(path.toLowerCase());
  return LANGUAGES.get(ext.slice(1) || base) ?? "Other";
}

/** True also of languages that there is no parser for. */
export function isCode(path: string): boolean {
  return CODE_LANGUAGES.has(languageOf(path));
}

export function inventoryOf(
  sizes: Sizes,
  { files: parsed, skimmed }: CodeMeasure,
  problems: readonly Problem[],
): Block<"inventory"> {
  // A script with no extension is known by its first line.
  const parsedAs = new Map(skimmed.map(({ path, language }) => [path, language]));
  const linked = new Set(parsed.map(({ language }) => language));
  const unlinked = new Set(skimmed.map(({ language }) => language));
  const headersAre = headerLanguage(sizes);
  const files = sizes.files.map(({ path, lines }) => {
    const byName = path.endsWith(".h") ? headersAre : languageOf(path);
    const language = byName === "Other" ? (parsedAs.get(path) ?? byName) : byName;
    return { lines, language, role: roleOf(path) };
  });
  const own = files.filter(({ role }) => !NOT_WRITTEN_HERE.has(role));
  const languages = Array.from(
    groupBy(own, ({ language }) => language),
    ([name, group]) => ({
      name,
      is_code: CODE_LANGUAGES.has(name),
      ...(unlinked.has(name) && !linked.has(name) && { imports_followed: false as const }),
      files: group.length,
      lines: sum(group, ({ lines }) => lines),
    }),
  );
  const isSite = own.some(({ language, role }) => language === "HTML" && role === "template");
  return {
    is_software:
      isSite ||
      sizes.files.some(({ path }) => DECLARATIVE.test(path)) ||
      languages.some(({ is_code }) => is_code),
    files: files.length,
    lines: sum(files, ({ lines }) => lines),
    languages: ranked(languages, ({ lines }) => lines),
    roles: tally(files.map(({ role }) => role)),
    skipped: tally(sizes.unread.map(({ reason }) => reason)),
    ...(sizes.lossy > 0 && { not_utf8: sizes.lossy }),
    problems: cap(problems, MAX_PROBLEMS),
  };
}

/** A `.h` file is in whichever of C and C++ the repository has more of. */
function headerLanguage({ files }: Sizes): string {
  const sources = files.filter(({ path }) => !path.endsWith(".h"));
  const counts = tally(sources.map(({ path }) => languageOf(path)));
  return (counts["C++"] ?? 0) > (counts.C ?? 0) ? "C++" : "C";
}
