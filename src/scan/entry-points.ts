import { posix } from "node:path";
import { groupBy, ranked, sum, uniqueBy } from "../base/lists.ts";
import { isAtOrUnder } from "../base/text/paths.ts";
import type { Manifest, Start } from "../code/languages/manifests/declared.ts";
import { hasExtension } from "../code/languages/shebang.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { bundled, FOR_BROWSERS, loadedByPages } from "./bundles.ts";
import { CONVENTIONS } from "./conventions.ts";
import { type Found, groupOf } from "./entry-groups.ts";
import { SCRIPTING, withTrueKinds } from "./entry-kinds.ts";
import { type Graph, reachedFrom } from "./graph.ts";
import { pastLaunchers } from "./launchers.ts";
import { type LocateStart, startLocator } from "./locate-start.ts";
import { everydayness } from "./manifest-blocks.ts";
import { folderOf, foldersAbove, isFixture, nameOf, roleOfFolder } from "./places.ts";
import { inNativeHost } from "./side-projects.ts";
import type { Surface } from "./surface/surface.ts";

const MIN_BELOW_ROOT = 5;
/** A `testing/` folder may be a library's own, but a program in it is only run by tests. */
const UNDER_TESTING = /(?:^|\/)testing\//;
/** A container may start a development server with one, but it is still the framework's command line. */
const CONSOLE = /(?:^|\/)(?:manage\.py|artisan|bin\/console)$/;

/** Where the code is started from. A file that several sources name gets the surest one's reason. */
export async function findEntryPoints(
  snapshot: Snapshot,
  graph: Graph,
  manifests: readonly Manifest[],
  { routeTables, routeFiles }: Surface,
): Promise<Found[]> {
  const locate = startLocator([...graph.files.keys()]);
  const named = [
    ...(await pastLaunchers(snapshot, graph, locate, declaredIn(graph, manifests, locate))),
    ...(await loadedByPages(snapshot, locate)),
    ...byConvention(graph, manifests),
  ];

  // A package's `main` may be what it offers to others, or what it runs.
  const all = [
    ...named.filter((found) => !isLibrary(found)),
    ...runnable(graph, manifests, named),
    ...named.filter(isLibrary),
    ...(await bundled(snapshot, locate)),
    ...Array.from(routeTables, ([path, count]): Found => ({
      path,
      kind: "route",
      why: `registers ${count} routes`,
    })),
    ...named.filter(isLibrary).flatMap(({ path }) => subpackagesOf(path, graph)),
  ];
  const real = uniqueBy(all, ({ path }) => path).filter(
    ({ path }) => !isFixture(path) && !UNDER_TESTING.test(path),
  );
  // Examples and docs count only in a repository that is made of them.
  const known = withTrueKinds(real, graph, routeFiles).filter(
    ({ path }) => roleOfFolder(folderOf(path)) === "source" || graph.product.has(path),
  );
  const isHost = inNativeHost(manifests);
  return [...known, ...roots(graph, known)].filter(({ path }) => !isHost(path));
}

function isLibrary({ kind }: Found): boolean {
  return kind === "library";
}

function declaredIn(graph: Graph, manifests: readonly Manifest[], locate: LocateStart): Found[] {
  return manifests.flatMap((manifest) =>
    (manifest.starts ?? []).flatMap((start) => {
      const kind = kindOf(start, manifest, graph);
      return locate(start, folderOf(manifest.path))
        .filter((path) => !(kind === "server" && CONSOLE.test(path)))
        .map((path) => ({ path, kind, why: `${start.field} in ${manifest.path}` }));
    }),
  );
}

/** A package that is neither published nor imported can only be run. */
function kindOf(start: Start, manifest: Manifest, graph: Graph): Found["kind"] {
  const isPrivateMain = start.field === "main" && manifest.package?.isPrivate;
  if (!isPrivateMain || isImported(graph, folderOf(manifest.path))) return start.kind;
  const isChore = manifest.commands?.some(
    ({ run, does }) => does.includes(start.target) && everydayness(run) === 0,
  );
  return isChore ? "script" : "program";
}

function isImported(graph: Graph, folder: string): boolean {
  const isInside = (path: string): boolean => folder === "." || isAtOrUnder(folder, path);
  return [...graph.files.keys()].some(
    (path) => isInside(path) && !graph.consumersOf(path).every(isInside),
  );
}

function byConvention(graph: Graph, manifests: readonly Manifest[]): Found[] {
  const packages = groupBy(
    manifests.filter((manifest) => manifest.package),
    ({ path }) => folderOf(path),
  );
  const holding = (folder: string): typeof CONVENTIONS => {
    const declared = (packages.get(folder) ?? []).flatMap(({ package: own }) => [
      own!.ecosystem,
      ...[...own!.runtime, ...own!.development].map(([name]) => name),
    ]);
    return CONVENTIONS.filter(({ needs }) => !needs || declared.some((name) => needs.test(name)));
  };
  const conventionsIn = new Map(
    [".", ...packages.keys()].map((folder) => [folder, holding(folder)]),
  );

  return [...graph.files.keys()].flatMap((path) => {
    const folder = foldersAbove(path).find((above) => conventionsIn.has(above))!;
    const inside = folder === "." ? path : path.slice(folder.length + 1);
    // A `urls.py` that another `urls.py` includes is a part of the server, and not its root.
    const isPart = (): boolean =>
      graph
        .consumersOf(path)
        .some((other) => graph.product.has(other) && nameOf(other) === nameOf(path));
    const convention = conventionsIn
      .get(folder)!
      .find((each) => each.path.test(inside) && !(each.kind === "server" && isPart()));
    return convention ? [{ path, kind: convention.kind, why: convention.why }] : [];
  });
}

/** In any other Rust file, `main` is just a name. */
const RUST_BINARY = /(?:^|\/)(?:main\.rs$|bin\/|examples\/)/;
const NAMED_TO_START = /^(?:main|cli|app|server|index|run|console)$/;

const SHARE_OF_PRODUCT = 1 / 3;
const MIN_SUBCOMMANDS = 3;

function runnable(graph: Graph, manifests: readonly Manifest[], named: readonly Found[]): Found[] {
  const namesakes = new Set(
    manifests.flatMap(({ path, package: own }) =>
      ["bin", "exe"].flatMap((folder) =>
        own?.name ? posix.join(folderOf(path), folder, own.name) : [],
      ),
    ),
  );
  const total = sum([...graph.product], (path) => graph.files.get(path)!.lines);
  const subcommands = groupBy([...graph.product], (path) => path.replace(/-[^/]*$/, ""));
  /** It is most of the code, has `NAME-…` scripts beside it, or stands at the root over most of the code. */
  const isTheProduct = (path: string, lines: number): boolean =>
    hasExtension(path)
      ? folderOf(path) === "." &&
        reachedFrom(graph, [path]).size >
          Math.max(MIN_BELOW_ROOT, graph.product.size * SHARE_OF_PRODUCT)
      : lines >= total * SHARE_OF_PRODUCT || (subcommands.get(path)?.length ?? 0) > MIN_SUBCOMMANDS;

  return [...graph.files.values()]
    .filter(({ isMain, path }) => isMain && (!path.endsWith(".rs") || RUST_BINARY.test(path)))
    .flatMap(({ path, language, lines }): Found | [] => {
      // An Elixir library has such a module too, to start its processes.
      if (language === "Elixir")
        return named.some((found) => found.path === path)
          ? []
          : { path, kind: "program", why: "starts the OTP application" };
      if (namesakes.has(path))
        return { path, kind: "program", why: "a script named for its package" };
      if (!SCRIPTING.test(language)) return { path, kind: "program", why: "has a main function" };
      const isStart = NAMED_TO_START.test(posix.parse(path).name) || isTheProduct(path, lines);
      return { path, kind: isStart ? "program" : "script", why: "runs as a script" };
    });
}

/** Whoever uses a Python library imports its subpackages by their own names. */
function subpackagesOf(library: string, graph: Graph): Found[] {
  if (nameOf(library) !== "__init__.py") return [];
  const inside = `${folderOf(library)}/`;
  return [...graph.product]
    .filter((path) => path.startsWith(inside) && nameOf(path) === "__init__.py")
    .filter((path) => !folderOf(path).includes("/_") && graph.importsOf(path).length > 0)
    .map((path) => ({ path, kind: "subpackage", why: `a package in ${inside}` }));
}

/** A bundler's entry may be named only in a build script. It still shows in the graph. */
function roots(graph: Graph, known: readonly Found[]): Found[] {
  const reached = reachedFrom(
    graph,
    known.map(({ path }) => path),
  );
  // In a library, such a file is one more that its users may import.
  const isOnlyLibrary =
    known.some(isLibrary) && known.every((found) => isLibrary(found) || groupOf(found) !== "main");
  const candidates = [...graph.product]
    .filter((path) => NAMED_TO_START.test(posix.parse(path).name) && !/\bconfig\//i.test(path))
    .filter((path) => !graph.consumersOf(path).some((other) => graph.product.has(other)))
    .filter((path) => !reached.has(path) && (!isOnlyLibrary || FOR_BROWSERS.test(path)))
    .map((path) => ({ path, below: [...reachedFrom(graph, [path])] }));

  const found: Found[] = [];
  for (const { path, below } of ranked(
    candidates,
    (root) => !nameOf(root.path).startsWith("index."),
    (root) => root.below.length,
  )) {
    const explained = below.filter((file) => !reached.has(file));
    if (explained.length <= MIN_BELOW_ROOT) continue;
    for (const file of explained) reached.add(file);
    found.push(
      graph.consumersOf(path).length > 0
        ? { path, kind: "library", why: "only examples and tools import it" }
        : {
            path,
            kind: FOR_BROWSERS.test(path) ? "ui" : "program",
            why: "no import of it was found",
          },
    );
  }
  return found;
}
