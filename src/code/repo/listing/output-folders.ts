const ALWAYS_OUTPUT = new Set(
  `node_modules bower_components jspm_packages .pnpm-store .yarn .venv venv site-packages __pycache__
  .tox .nox .eggs .mypy_cache .pytest_cache .ruff_cache .ipynb_checkpoints .cache .gradle .terraform
  .next .nuxt .svelte-kit .turbo .parcel-cache .angular .dart_tool .nyc_output .hg .svn .astro
  .docusaurus .serverless .terragrunt-cache cdk.out storybook-static htmlcov .elixir_ls _opam
  .stack-work dist-newstyle elm-stuff .zig-cache zig-cache zig-out .bloop .metals .cpcache
  DerivedData CMakeFiles cmake-build-debug cmake-build-release`.split(/\s+/),
);

const ANY_MANIFEST =
  /^(?:package\.json|Cargo\.toml|pom\.xml|build\.(?:gradle(?:\.kts)?|sbt)|pyproject\.toml|setup\.py|go\.mod|composer\.json|Gemfile|CMakeLists\.txt|meson\.build|pubspec\.yaml|project\.clj|deps\.edn|gleam\.toml|.+\.(?:cabal|xcodeproj))$/;
const DOTNET_PROJECT = /\.(?:cs|fs|vb)proj$/;

/** These folders are build output only beside their tool's own file. `src/build/` is ordinary source. */
const OUTPUT_BESIDE = new Map([
  ["dist", ANY_MANIFEST],
  ["build", ANY_MANIFEST],
  ["target", ANY_MANIFEST],
  ["_build", /^(?:mix\.exs|rebar\.config|dune-project|meson\.build|conf\.py)$/],
  ["deps", /^mix\.exs$/],
  ["bin", DOTNET_PROJECT],
  ["obj", DOTNET_PROJECT],
  [".build", /^Package\.swift$/],
  ["Pods", /^Podfile$/],
  ["Carthage", /^Cartfile$/],
  ["vendor", /^composer\.json$/],
  ["out", /^(?:tsconfig\.json|next\.config\.\w+|build\.(?:mill|sc)|.+\.iml)$/],
  [".output", /^package\.json$/],
  ["coverage", /^package\.json$/],
  ["_site", /^(?:_config\.yml|\.?eleventy\.(?:config\.)?\w+)$/],
  ["site", /^mkdocs\.ya?ml$/],
]);

/** Whether a folder that git does not track holds dependencies, caches or build output. */
export function isOutputFolder(name: string, siblings: () => readonly string[]): boolean {
  if (ALWAYS_OUTPUT.has(name) || name.endsWith(".egg-info")) return true;
  const manifest = OUTPUT_BESIDE.get(name);
  return manifest !== undefined && siblings().some((sibling) => manifest.test(sibling));
}
