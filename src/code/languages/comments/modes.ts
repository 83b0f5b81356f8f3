import { extensionFor } from "../shebang.ts";

/** The extensions, or whole file names, that start in each mode. Some modes are only entered from others. */
const FILES = {
  c: "c h cc cpp cxx hpp hh hxx m mm cu ino glsl hlsl metal d v sv",
  csharp: "cs csx",
  go: "go mod",
  rust: "rs",
  java: "java groovy gradle jenkinsfile proto sol zig prisma thrift cls json jsonc json5 bicep",
  kotlin: "kt kts scala sc sbt swift dart",
  javascript: "js jsx mjs cjs ts tsx mts cts",
  templateLiteral: "",
  interpolation: "",
  script: "",
  css: "css",
  scss: "scss sass less styl",
  style: "",
  php: "",
  python: "py pyi pyx pyw bzl bazel star gd",
  brackets: "",
  ruby: "rb rake gemspec ru cr jbuilder podspec gemfile rakefile podfile vagrantfile fastfile",
  perl: "pl pm",
  elixir: "ex exs",
  julia: "jl",
  shell: "sh bash zsh fish ksh mk makefile gnumakefile justfile dockerfile containerfile procfile",
  hash: "yml yaml toml r nim coffee graphql gql cmake conf env gitignore po pot feature awk tcl",
  ini: "ini cfg cnf properties editorconfig service",
  hcl: "tf hcl nix",
  powershell: "ps1 psm1",
  batch: "bat cmd",
  basic: "vb vbs bas",
  sql: "sql pgsql psql ddl",
  lua: "lua",
  haskell: "hs elm purs",
  ml: "ml mli fs fsi fsx pas",
  lisp: "clj cljs cljc edn el lisp scm rkt asm",
  erlang: "erl hrl tex",
  fortran: "f90 f95 f03",
  markup:
    "html htm xhtml vue svelte erb ejs eex heex jsp cshtml razor aspx php phtml twig jinja jinja2 j2 njk liquid hbs handlebars mustache tmpl tpl gohtml ftl",
  astro: "astro",
  frontMatter: "",
  xml: "xml xaml svg xsl xsd plist csproj props targets resx config",
  markdown: "md mdx markdown",
  pug: "pug jade haml slim",
};

export type Mode = keyof typeof FILES;

const MODES = new Map(
  Object.entries(FILES).flatMap(([mode, names]) =>
    isMode(mode) && names !== "" ? names.split(" ").map((name) => [name, mode] as const) : [],
  ),
);

function isMode(name: string): name is Mode {
  return name in FILES;
}

export function modeOf(path: string, text: string): Mode | undefined {
  const name = path
    .slice(path.lastIndexOf("/") + 1)
    .toLowerCase()
    .replace(/\.(?:example|sample|dist|template|in)$/, "");
  if (/^(?:cmakelists|requirements.*|robots)\.txt$/.test(name)) return "hash";
  if (name.startsWith("dockerfile.")) return "shell";
  return MODES.get(extensionFor(name, text) || name.replace(/^\./, ""));
}
