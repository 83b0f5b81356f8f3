import { remembered } from "../../../base/lists.ts";
import { type Declaring, pattern } from "../../../code/languages/declaring.ts";
import { joinPaths, UNKNOWN } from "../../../code/languages/route-paths.ts";
import { ROUTE_RULES } from "../../../code/languages/route-rules.ts";
import type { Snapshot } from "../../../code/repo/snapshot.ts";
import type { Graph } from "../../graph.ts";
import { lineAt, type Source } from "../source.ts";
import { constantFiller, type Fill } from "./constants.ts";
import { routesOf } from "./declared.ts";
import { linkMounts, linkShared } from "./link.ts";
import { type Mount, MOUNT_RULES, mountsIn } from "./mounts.ts";
import { GROUP, groupsBefore, MAKES_PART, type Router, routerAt } from "./routers.ts";

export interface ServedRoute {
  path: string;
  line: number;
  /** The whole path, with `UNKNOWN` for what can't be worked out. A remote procedure has none. */
  url: string | undefined;
  /** For a page, the folder of its site. All the routes in there are listed together. */
  folder?: string;
}

/** A file that matches none of these has no part in any route. */
export const ROUTING_RULES: readonly Declaring[] = [
  ...ROUTE_RULES,
  ...MOUNT_RULES,
  { files: /\.(?:go|cs)$/, pattern: GROUP },
  { files: /\.py$/, pattern: pattern`^\w+ = [\w.]*${MAKES_PART.source}` },
];

const VERSION = /(?<![^/])v?\d+(?:\.\d+){0,2}(?![^/])/gi;

/** Follows each route up through the routers that it is mounted on, from file to file. */
export async function servedRoutes(
  files: readonly Source[],
  snapshot: Snapshot,
  graph: Graph,
): Promise<ServedRoute[]> {
  const fill = constantFiller(snapshot, graph);
  const routes = files.flatMap((file) =>
    routesOf(file).map((route) => ({
      ...route,
      file,
      on: routerAt(file, route.line - 1),
    })),
  );
  const mounts = files.flatMap(mountsIn);
  // A router may get all of its routes in other files.
  for (const file of files)
    for (const [line, text] of file.lines.entries())
      if (/^\w/.test(text) && MAKES_PART.test(text)) routerAt(file, line);
  const project = { files, graph };
  linkShared(project);
  const followed = byLine(await linkMounts(mounts, project, fill));

  const prefixes = new Map<Router, Promise<string>>();
  const served = routes.map(async ({ file, line, offset, url, isOfFile, on }) => {
    const { path } = file;
    const inFile = followed.get(file);
    const around = (inFile?.[line - 1] ?? []).filter(
      ({ from, to }) => from <= offset && offset <= to,
    );
    const isMount = around.some(({ targetAt }) => offset < targetAt);
    // What only hands requests on is no route itself.
    if (isMount || (isOfFile && inFile)) return [];
    if (isOfFile || url === undefined) return { path, line, url };

    const own = await fill(file, url);
    if (own === UNKNOWN && url !== UNKNOWN) return [];
    const outer = joinPaths(groupsBefore(file, offset), ...around.map((mount) => mount.url));
    const prefix = await remembered(prefixes, on, () => prefixOf(on, fill));
    return { path, line, url: joinPaths(prefix, await fill(file, outer), own) };
  });
  return (await Promise.all(served)).flat();
}

/** For each file that has mounts, those that reach over each line. */
function byLine(mounts: readonly Mount[]): Map<Source, Mount[][]> {
  const files = new Map<Source, Mount[][]>();
  for (const mount of mounts) {
    const lines = remembered(files, mount.file, (): Mount[][] => []);
    const last = lineAt(mount.file, mount.to);
    for (let line = mount.line; line <= last; line++) (lines[line] ??= []).push(mount);
  }
  return files;
}

/** The path in front of a router's routes. Each router is visited once. */
async function prefixOf(
  router: Router,
  fill: Fill,
  visited = new Map<Router, string | undefined>(),
): Promise<string> {
  visited.set(router, undefined);
  const own = await fill(router.file, router.prefix);
  const prefixes: string[] = [];
  for (const { on, url, replacesPrefix } of router.mounts) {
    if (!visited.has(on)) visited.set(on, await prefixOf(on, fill, visited));
    const above = visited.get(on);
    // The mounts go round in a circle.
    if (above === undefined) continue;
    prefixes.push(joinPaths(above, await fill(on.file, url), replacesPrefix ? "" : own));
  }
  return preferred(prefixes) ?? joinPaths(router.isPart ? UNKNOWN : "", own);
}

/** Of several places that a router is mounted at, the first that is known, in its highest version. */
function preferred(prefixes: readonly string[]): string | undefined {
  const first = prefixes.find((prefix) => !prefix.includes(UNKNOWN)) ?? prefixes[0];
  const shape = first?.replaceAll(VERSION, "v0");
  return prefixes
    .filter((prefix) => prefix.replaceAll(VERSION, "v0") === shape)
    .toSorted((a, b) => b.localeCompare(a, "en", { numeric: true }))[0];
}
