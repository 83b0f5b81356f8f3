import { posix } from "node:path";
import { counted } from "../../base/text/phrases.ts";
import { roleOf } from "../../code/repo/role.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { uniqueBy } from "../lists.ts";
import type { Scan } from "../schema.ts";
import type { ClosedRound } from "./closed.ts";
import type { PlanDrift, RoundPlanned } from "./schema.ts";

type Witness = Pick<PlanDrift["found"][number], "source" | "by"> & { names: string[] };

const MAX_UNPLANNED = 100;

/** Files whose tool can't be read off their names. */
const TOOL_OF_FILE = new Map([
  ["package-lock.json", "npm"],
  ["gemfile", "bundler"],
  ["gemfile.lock", "bundler"],
  ["pom.xml", "maven"],
  ["build.gradle", "gradle"],
  ["build.gradle.kts", "gradle"],
  ["pipfile", "pipenv"],
  ["cmakelists.txt", "cmake"],
]);
/** Such as `Caddyfile`, `.eslintrc.json`, `vite.config.ts`, `pnpm-lock.yaml` and `nginx.conf`. */
const TOOL_IN_NAME =
  /^\.?([a-z][a-z\d-]*?)(?:file(?:\..+)?|rc(?:\.\w+)?|[.-]lockb?(?:\.\w+)?|[.-]config\..+|-workspace\.ya?ml|\.(?:conf|toml|ini|ya?ml|jsonc?))$/;

/** Planned dependencies and tools, against what manifests declare and files witness. */
export function planDrift(
  { packages }: RoundPlanned,
  baseline: ClosedRound["baseline"],
  scan: Scan,
  snapshot: Snapshot,
): PlanDrift {
  const declared = declaredIn(scan);
  const witnesses = [
    ...declared.map(({ name, source }): Witness => ({
      names: namesOf(name),
      source,
      by: "manifest",
    })),
    ...byFileName(snapshot),
    ...byPipeline(scan),
    ...byImport(scan),
  ];
  const planned = uniqueBy(
    packages.flatMap(({ adds }) => adds),
    ({ name }) => plain(name),
  ).map((addition) => ({
    addition,
    witness: witnesses.find(({ names }) => names.includes(plain(addition.name))),
  }));

  const known = new Set(declaredIn(baseline ?? {}).map(({ name }) => name));
  const isPlanned = (name: string): boolean =>
    planned.some(({ addition }) => namesOf(name).includes(plain(addition.name)));
  return {
    found: planned.flatMap(({ addition, witness }) =>
      witness ? [{ ...addition, source: witness.source, by: witness.by }] : [],
    ),
    planned_unmatched: planned.filter(({ witness }) => !witness).map(({ addition }) => addition),
    declared_not_planned: uniqueBy(declared, ({ name }) => name)
      .filter(({ name }) => !known.has(name) && !isPlanned(name))
      .slice(0, MAX_UNPLANNED),
  };
}

function declaredIn({ dependencies }: Scan): { name: string; source: string }[] {
  return (dependencies?.items ?? []).flatMap(({ source, runtime, development }) =>
    Object.keys({ ...runtime, ...development }).map((name) => ({ name, source })),
  );
}

function byFileName({ files, unread }: Snapshot): Witness[] {
  // A lockfile is often too large to read, and its name is all that is needed.
  const large = unread.filter(({ reason }) => reason === "too_large" || reason === "binary");
  return [...files, ...large].flatMap(({ path }): Witness[] => {
    const name = posix.basename(path).toLowerCase();
    const tool = TOOL_OF_FILE.get(name) ?? TOOL_IN_NAME.exec(name)?.[1];
    const isOwn = tool !== undefined && ["config", "generated", "source"].includes(roleOf(path));
    // Code such as `profile.ts` only happens to be named so.
    const isCode = /(?:file|rc)\.(?:[cm]?[jt]sx?|py|rb|go|rs)$/.test(name) && path.includes("/");
    return isOwn && !isCode ? [{ names: [plain(tool)], source: path, by: "file" }] : [];
  });
}

/** The system itself, such as Docker Compose, and the services and images that it runs. */
function byPipeline({ pipelines }: Scan): Witness[] {
  return (pipelines?.items ?? []).map(({ source, system, jobs }) => {
    const words = jobs.items.flatMap(({ name, does }) => `${name} ${does}`.split(/[^\w.-]+/));
    return { names: [system, ...words].map(plain), source, by: "pipeline" };
  });
}

function byImport({ graph }: Scan): Witness[] {
  return (graph?.outside_packages.items ?? []).map(({ name, files }) => ({
    names: namesOf(name),
    source: `imported by ${counted(files, "file")}`,
    by: "import",
  }));
}

/** "github.com/lib/pq/v2" is also known as "pq", and "org.flywaydb:flyway-core" as "flyway-core". */
function namesOf(declared: string): string[] {
  const parts = declared.replace(/\/v\d+$/, "").split(/[/:]/);
  const tails = parts.map((_, at) => parts.slice(at).join("/"));
  // Type declarations are not the package that they describe.
  return (declared.startsWith("@types/") ? [declared] : [declared, ...tails]).map(plain);
}

function plain(name: string): string {
  return name
    .toLowerCase()
    .replaceAll(/[\s_-]+/g, "-")
    .replace(/^postgresql$/, "postgres");
}
