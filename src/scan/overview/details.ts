import { groupBy, interleave, ranked, sum } from "../../base/lists.ts";
import { counted } from "../../base/text/phrases.ts";
import { AMBIENT } from "../ambient.ts";
import { everydayness } from "../manifest-blocks.ts";
import { folderOf, isProduct, roleOfFolder } from "../places.ts";
import type { Block, Capped, Scan } from "../schema.ts";
import { listed, type Section, section } from "./section.ts";

type Pipeline = Block<"pipelines">["items"][number];

const MAX = { commands: 6, pipelines: 4, jobs: 4, touched: 5, names: 16 };
const IN_BRIEF = { commands: 5, names: 8 };
/** A longer script begins with its set-up, and is cut before its work. */
const MAX_SCRIPT = 60;
/** Rake loads these from below, but runs where its Rakefile is. */
const RAKE_TASKS = /(?:lib\/tasks|rakelib|tasks)\/.*\.rake$/;
const NOT_SHIPPED = /base|build|common|deps|test/i;
const TEMPLATE = /(?:^|\/)templates?\/|\.(?:j2|jinja2?)$/;

export function detailSections(scan: Scan): Section[] {
  const { graph, pipelines, git } = scan;
  const shown = mainPipelines(scan);
  return [
    commandsSection(scan, MAX.commands),
    namesSection("Most imported packages", graph?.outside_packages),
    section(
      "CI and deployment",
      ["File", "System", "Jobs"],
      shown.map((pipeline) => [pipeline.source, pipeline.system, workOf(pipeline)]),
      { cut: pipelines ? pipelines.cut + pipelines.items.length - shown.length : 0 },
    ),
    namesSection("Environment variables seen", ownVariables(scan)),
    section(
      `Most changed in the last ${counted(git?.commits_read ?? 0, "commit")}, following moves, sweeping ones aside`,
      ["File", "Commits"],
      mostChanged(scan).map(({ path, commits }) => [path, counted(commits, "commit")]),
    ),
  ];
}

export function detailsInBrief(scan: Scan): Section {
  const rows = [
    [
      "Commands",
      commandsSection(scan, IN_BRIEF.commands)
        .rows.map(([run]) => run)
        .join(", "),
    ],
    ["Most imported", namesIn(scan.graph?.outside_packages, IN_BRIEF.names)],
    ["Variables seen", namesIn(ownVariables(scan), IN_BRIEF.names)],
    ["CI, deployment", [...new Set(ownPipelines(scan).map(({ system }) => system))].join(", ")],
    [
      "Most changed",
      mostChanged(scan)
        .map(({ path }) => path)
        .join(", "),
    ],
  ];
  return section(
    "In brief",
    ["What", "The first"],
    rows.filter(([, names]) => names),
  );
}

function commandsSection({ commands: runners, folder: top = "." }: Scan, limit: number): Section {
  const items = runners?.items ?? [];
  const all = items.flatMap(({ source, commands }) =>
    commands.items.map((command) => ({
      ...command,
      source,
      folder: folderOf(source.replace(RAKE_TASKS, "Rakefile")),
    })),
  );
  const own = all.filter(({ source }) => isProduct(source));
  const best = ranked(
    own.length > 0 ? own : all,
    ({ run, folder }) => everydayness(run) + (folder === top ? 1.5 : 0),
  );
  const rows = best.map(({ run, does, folder }) => [
    folder === top ? run : `cd ${folder} && ${run}`,
    does,
  ]);
  return section("Commands", ["Command", "Runs"], rows, {
    limit,
    cut: all.length - best.length + sum(items, ({ commands }) => commands.cut),
  });
}

type Names = Capped<{ name: string }> | undefined;

function namesSection(title: string, names: Names): Section {
  return { title, columns: [], rows: [], note: namesIn(names, MAX.names) };
}

function namesIn(names: Names, limit: number): string {
  return names?.items.length
    ? listed(
        names.items.map(({ name }) => name),
        limit,
        names.cut,
      )
    : "";
}

/** The system's, and those that only scripts and examples read, are only counted, if there are others. */
function ownVariables({ env_vars }: Scan): Names {
  if (!env_vars) return undefined;
  const named = env_vars.items.filter(({ name }) => !AMBIENT.test(name));
  const own = named.filter(({ files }) => files.items.some(isProduct));
  const items = own.length > 0 ? own : named;
  return { items, cut: env_vars.cut + env_vars.items.length - items.length };
}

function mostChanged({ git }: Scan): Block<"git">["most_touched"] {
  return git?.most_touched.filter(({ commits }) => commits > 1).slice(0, MAX.touched) ?? [];
}

/** What deploys an example, the docs or a generated project does not deploy this one. */
function ownPipelines({ pipelines }: Scan): Pipeline[] {
  const own = (pipelines?.items ?? []).filter(
    ({ source }) => roleOfFolder(folderOf(source)) === "source" && !TEMPLATE.test(source),
  );
  return ranked(own, ({ kind }) => kind === "ci");
}

function mainPipelines(scan: Scan): Pipeline[] {
  const inTurn = interleave([...groupBy(ownPipelines(scan), ({ kind }) => kind).values()]);
  return ranked(inTurn.slice(0, MAX.pipelines), ({ kind }) => kind === "ci");
}

function workOf({ kind, system, name, jobs: { items, cut } }: Pipeline): string {
  const shipped = shippedStages(items);
  if (system === "Docker" && shipped.length <= 1) return (shipped[0] ?? items.at(-1))?.does ?? "";
  const [only] = items.length === 1 ? items : [];
  if (only?.does && kind !== "ci") return `${only.name}: ${only.does}`;
  if (only?.does) return only.does.length <= MAX_SCRIPT ? only.does : (name ?? only.name);
  const jobs = system === "Docker" ? shipped : items;
  return listed(
    jobs.map((job) => job.name),
    MAX.jobs,
    cut,
  );
}

/** Those that run something. One that is only a base gives way to those that build on it. */
function shippedStages(stages: Pipeline["jobs"]["items"]): Pipeline["jobs"]["items"] {
  const running = stages.filter(({ does }) => does.includes("; "));
  const bases = running.filter(({ name }) => NOT_SHIPPED.test(name));
  const shipped = stages.filter(
    (stage) =>
      !NOT_SHIPPED.test(stage.name) &&
      (running.includes(stage) || bases.some(({ name }) => stage.does === `from ${name}`)),
  );
  return shipped.length > 0 ? shipped : running;
}
