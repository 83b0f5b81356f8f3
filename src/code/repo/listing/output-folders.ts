const ALWAYS_OUTPUT = new Set(
  `node_modules bower_components jspm_packages .pnpm-store .yarn .venv venv site-packages __pycache__
  .tox .nox .eggs .mypy_cache .pytest_cache .ruff_cache .ipynb_checkpoints .cache .gradle .terraform
  .next .nuxt .svelte-kit .turbo .parcel-cache .angular .dart_tool .nyc_output .hg .svn`.split(
    /\s+/,
  ),
);

/** Anywhere else these are ordinary names for source, as in `src/build/`. */
const OUTPUT_BESIDE_MANIFEST = new Set(["dist", "build", "target"]);

const MANIFESTS =
  `package.json Cargo.toml pom.xml build.gradle build.gradle.kts build.sbt pyproject.toml
  setup.py go.mod composer.json Gemfile CMakeLists.txt pubspec.yaml`.split(/\s+/);

/** Whether a folder that git does not track holds dependencies, caches or build output. */
export function isOutputFolder(name: string, hasSibling: (name: string) => boolean): boolean {
  return (
    ALWAYS_OUTPUT.has(name) || (OUTPUT_BESIDE_MANIFEST.has(name) && MANIFESTS.some(hasSibling))
  );
}
