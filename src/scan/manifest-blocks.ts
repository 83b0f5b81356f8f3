import { ranked, uniqueBy } from "../base/lists.ts";
import { oneLine, shortened } from "../base/text/phrases.ts";
import type { Dependency, Manifest } from "../code/languages/manifests/declared.ts";
import { cap } from "./cap.ts";
import { isProduct } from "./places.ts";
import type { Block } from "./schema.ts";
import { inNativeHost } from "./side-projects.ts";

/** The blocks of a scan that come from manifests. */

const MAX = {
  packages: 200,
  dependencies: 3000,
  runners: 40,
  commands: 40,
  pipelines: 40,
  jobs: 12,
};
const MAX_LINE = 160;

export function dependenciesOf(manifests: readonly Manifest[]): Block<"dependencies"> {
  let room = MAX.dependencies;
  const packages = manifests.flatMap(({ path, package: declared }) => {
    if (!declared) return [];
    const { ecosystem, name, description } = declared;
    let cut = 0;
    const fitted = (all: Dependency[]): Record<string, string> => {
      const kept = cap(
        uniqueBy(all, ([each]) => each),
        room,
      );
      room -= kept.items.length;
      cut += kept.cut;
      return Object.fromEntries(kept.items.map(([each, version]) => [brief(each), brief(version)]));
    };
    const count = declared.runtime.length + declared.development.length;
    if (!name && !description && count === 0) return [];
    return {
      source: path,
      ecosystem,
      ...(name && { name: brief(name) }),
      ...(description && { description: shortened(oneLine(description), 2 * MAX_LINE) }),
      runtime: fitted(declared.runtime),
      development: fitted(declared.development),
      cut,
    };
  });
  return cap(packages, MAX.packages);
}

/** What someone new to a project wants to do, as commands are commonly named for it. */
const EVERYDAY = [
  "dev",
  "start",
  "serve",
  "server",
  "run",
  "runserver",
  "build",
  "test",
  "rspec",
  "lint",
  "typecheck",
  "deploy",
];

/** 2 for `make test`, 1 for `make test-unit`, 0 for `make clean`. */
export function everydayness(run: string): number {
  const task = run.split(" ").findLast((word) => /^\w/.test(word)) ?? "";
  if (EVERYDAY.includes(task)) return 2;
  return task.split(/[:_-]/).some((word) => EVERYDAY.includes(word)) ? 1 : 0;
}

export function commandsOf(manifests: readonly Manifest[]): Block<"commands"> {
  const isHost = inNativeHost(manifests);
  const runners = manifests.flatMap(({ path, commands = [] }) => {
    if (isHost(path)) return [];
    const distinct = uniqueBy(commands, ({ run }) => run);
    const listed = ranked(distinct, ({ run }) => everydayness(run)).map(({ run, does }) => ({
      run: brief(run),
      does: briefScript(does),
    }));
    return listed.length > 0 ? [{ source: path, commands: cap(listed, MAX.commands) }] : [];
  });
  return cap(runners, MAX.runners);
}

export function pipelinesOf(manifests: readonly Manifest[]): Block<"pipelines"> {
  const pipelines = manifests.flatMap(({ path, pipeline }) => {
    if (!pipeline) return [];
    const { kind, system, name, triggers = [], jobs } = pipeline;
    return {
      source: path,
      kind,
      system,
      ...(name && { name: brief(name) }),
      triggers: triggers.slice(0, MAX.jobs).map(brief),
      jobs: cap(
        jobs.map((job) => ({ name: brief(job.name), does: briefScript(job.does) })),
        MAX.jobs,
      ),
    };
  });
  return cap(
    ranked(pipelines, weightOf, ({ jobs }) => jobs.items.length),
    MAX.pipelines,
  );
}

const MAIN_PIPELINE = /(?:^|\/|-)(?:ci|tests?|checks?|build|release|deploy|publish)\.\w+$/;
const FOR_DEVELOPMENT = /[._-](?:dev|test|build)\b[^/]*$/;
const RUNS_TESTS = /test|spec\b|\btox\b|\bverify\b|gradlew/i;

/** What guards every change, or ships it, comes before chores such as closing stale issues. */
function weightOf({ source, kind, triggers, jobs }: Block<"pipelines">["items"][number]): number {
  if (kind === "deployment") {
    const isServing = jobs.items.some(({ does }) => does.includes("; port "));
    const isShipped = isProduct(source) && !FOR_DEVELOPMENT.test(source);
    return (isShipped ? 3 : Number(!source.startsWith("."))) + Number(isServing);
  }
  const runsOnChanges = triggers.length === 0 || triggers.includes("pull_request");
  const tests = jobs.items.some(({ name, does }) => RUNS_TESTS.test(`${name} ${does}`));
  return Number(runsOnChanges) + Number(tests) + Number(MAIN_PIPELINE.test(source));
}

export function brief(text: string): string {
  return shortened(oneLine(text), MAX_LINE);
}

/** A script on one line, less its comments and the digests that pin images. */
function briefScript(script: string): string {
  const lines = script
    .replaceAll("\\\n", " ")
    .split("\n")
    .map((line) => line.trim());
  const work = lines.filter((line) => line !== "" && !line.startsWith("#"));
  return brief([...new Set(work)].join("; ").replaceAll(/@sha256:\w+/g, ""));
}
