import { readAndroidManifest } from "./android.ts";
import { builtWith, readManagePy } from "./build-tool.ts";
import { readBundler, readPodfile } from "./bundler.ts";
import { readAutoconf, readCMake, readConan, readMeson, readVcpkg } from "./c-builds.ts";
import { readCargo } from "./cargo.ts";
import { readComposer } from "./composer.ts";
import type { Reader } from "./declared.ts";
import { readCompose, readDockerfile } from "./docker.ts";
import { readGitHubWorkflow } from "./github-actions.ts";
import { readGoMod } from "./go-mod.ts";
import { readGradle, readVersionCatalogue } from "./gradle.ts";
import { hostedOn } from "./hosting.ts";
import { readKubernetes, readTerraform } from "./infrastructure.ts";
import { readJustfile, readMakefile } from "./make.ts";
import { readPom } from "./maven.ts";
import { readMix } from "./mix.ts";
import { readMsBuild, readSolution } from "./msbuild.ts";
import { readJenkinsfile, yamlCi } from "./other-ci.ts";
import { readDenoJson, readPackageJson } from "./package-json.ts";
import { readProcfile, readSystemdUnit } from "./processes.ts";
import { readPubspec } from "./pubspec.ts";
import { readPipfile, readPyproject } from "./pyproject.ts";
import { readRakefile } from "./rake.ts";
import { readRequirements } from "./requirements.ts";
import { readSetupCfg, readSetupPy } from "./setuptools.ts";
import { readCabal, readRDescription } from "./stanzas.ts";
import { readSwiftPackage } from "./swift-package.ts";
import { readTaskfile } from "./taskfile.ts";
import { readTox } from "./tox.ts";

/** How a path ends, from the start of a name. The first that matches decides. */
const FORMATS: readonly [ending: RegExp, Reader][] = [
  [/\.(?:github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml/, readGitHubWorkflow],
  [/\.gitlab-ci\.yml/, yamlCi("GitLab CI")],
  [/\.circleci\/config\.yml/, yamlCi("CircleCI")],
  [/\.?azure-pipelines\.ya?ml/, yamlCi("Azure Pipelines")],
  [/bitbucket-pipelines\.yml/, yamlCi("Bitbucket Pipelines")],
  [/\.travis\.yml/, yamlCi("Travis CI")],
  [/\.?appveyor\.yml/, yamlCi("AppVeyor")],
  [/\.buildkite\/pipeline\.yml/, yamlCi("Buildkite")],
  [/\.drone\.yml/, yamlCi("Drone")],
  [/\.woodpecker(?:\/[^/]+)?\.ya?ml/, yamlCi("Woodpecker")],
  [/Jenkinsfile/, readJenkinsfile],

  [/package\.json/, readPackageJson],
  [/deno\.jsonc?/, readDenoJson],
  [/pyproject\.toml/, readPyproject],
  [/setup\.py/, readSetupPy],
  [/setup\.cfg/, readSetupCfg],
  [/Pipfile/, readPipfile],
  [/(?:\w+[_-])?requirements(?:[\w.-]*|\/[^/]+)\.txt/, readRequirements],
  [/go\.mod/, readGoMod],
  [/Cargo\.toml/, readCargo],
  [/pom\.xml/, readPom],
  [/build\.gradle(?:\.kts)?/, readGradle],
  [/libs\.versions\.toml/, readVersionCatalogue],
  [/[^/]+\.(?:cs|fs|vb)proj|Directory\.Packages\.props/, readMsBuild],
  [/[^/]+\.slnx?/, readSolution],
  [/Gemfile|[^/]+\.gemspec/, readBundler],
  [/composer\.json/, readComposer],
  [/CMakeLists\.txt/, readCMake],
  [/meson\.build/, readMeson],
  [/configure\.ac/, readAutoconf],
  [/vcpkg\.json/, readVcpkg],
  [/conanfile\.txt/, readConan],
  [/mix\.exs/, readMix],
  [/Package\.swift/, readSwiftPackage],
  [/Podfile/, readPodfile],
  [/pubspec\.yaml/, readPubspec],
  [/[^/]+\.cabal/, readCabal],
  [/DESCRIPTION/, readRDescription],
  [/AndroidManifest\.xml/, readAndroidManifest],
  [/build\.sbt/, builtWith("sbt", "compile", "test")],
  [/build\.(?:mill|sc)/, builtWith("mill", "__.compile", "__.test")],
  [/project\.clj/, builtWith("lein", "test")],
  [/build\.zig/, builtWith("zig", "build")],
  [/rebar\.config/, builtWith("rebar3", "compile", "eunit")],
  [/dune-project/, builtWith("dune", "build", "test")],
  [/foundry\.toml/, builtWith("forge", "build", "test")],
  [/manage\.py/, readManagePy],
  [/dbt_project\.yml/, builtWith("dbt", "run", "test")],

  [/(?:GNU)?[Mm]akefile/, readMakefile],
  [/\.?[Jj]ustfile/, readJustfile],
  [/Taskfile\.ya?ml/, readTaskfile],
  [/Rakefile|[^/]+\.rake/, readRakefile],
  [/tox\.ini/, readTox],

  [
    /(?:Docker|Container)file(?:[.-](?!.*ignore)[\w.-]+)?|(?:[^/]+\.)?[Dd]ockerfile/,
    readDockerfile,
  ],
  [/(?:docker-|podman-)?compose(?:[./-][\w.-]+)?\.ya?ml/, readCompose],
  [/Procfile(?:\.\w+)?/, readProcfile],
  [/[^/]+\.service/, readSystemdUnit],
  [/fly\.toml/, hostedOn("Fly.io")],
  [/vercel\.json/, hostedOn("Vercel")],
  [/netlify\.toml/, hostedOn("Netlify")],
  [/render\.yaml/, hostedOn("Render")],
  [/railway\.(?:json|toml)/, hostedOn("Railway")],
  [/firebase\.json/, hostedOn("Firebase")],
  [/wrangler\.(?:toml|jsonc?)/, hostedOn("Cloudflare Workers")],
  [/serverless\.ya?ml/, hostedOn("Serverless")],
  [/config\/deploy\.yml/, hostedOn("Kamal")],
  [/Chart\.yaml/, hostedOn("Helm")],
  [/(?:k8s|kubernetes|kustomize|manifests|deploy(?:ments?)?)\/.+\.ya?ml/, readKubernetes],
  [/[^/]+\.tf/, readTerraform],
];

const anchored = (source: string): RegExp => new RegExp(`(?:^|/)(?:${source})$`);
const READERS = FORMATS.map(([ending, reader]) => ({ path: anchored(ending.source), reader }));
const ANY_FORMAT = anchored(FORMATS.map(([ending]) => ending.source).join("|"));

export function readerOf(path: string): Reader | undefined {
  return ANY_FORMAT.test(path)
    ? READERS.find((format) => format.path.test(path))?.reader
    : undefined;
}
