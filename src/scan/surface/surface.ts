import { withoutProse } from "../../code/languages/comments.ts";
import { routeOfFile } from "../../code/languages/routes.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import type { Borrowed } from "../borrowed.ts";
import type { Graph } from "../graph.ts";
import { isProduct } from "../places.ts";
import type { Scan } from "../schema.ts";
import { COMMAND_RULES, commandsListing } from "./commands.ts";
import {
  inheritedModels,
  migratedModels,
  MODEL_RULES,
  modelsIn,
  modelsListing,
} from "./data-model.ts";
import { pathsMatching, readSources } from "./read.ts";
import { routesOf } from "./routes/declared.ts";
import { routesListing } from "./routes/listing.ts";
import { mountsIn } from "./routes/mounts.ts";
import { servedFiles } from "./routes/pages.ts";
import { ROUTING_RULES, servedRoutes } from "./routes/served.ts";
import { tablesOf } from "./tables.ts";

/** What a newcomer asks first: what is stored, and how the software is called. */
export interface Surface {
  blocks: Pick<Scan, "data_model" | "routes" | "cli_commands">;
  /** The files that register enough routes to be tables of them, and how many. */
  routeTables: ReadonlyMap<string, number>;
  /** The file of each route that code registers. */
  routeFiles: readonly string[];
}

const MIN_IN_TABLE = 4;
const SCHEMA_FILE = /\.(?:prisma|proto|sql)$/;

export async function surfaceOf(
  snapshot: Snapshot,
  graph: Graph,
  borrowed: Borrowed,
): Promise<Surface> {
  const inherited = inheritedModels(graph);
  const isOwn = (path: string): boolean => isProduct(path) && !borrowed.holds(path);
  const isShipped = (path: string): boolean =>
    (graph.product.has(path) || SCHEMA_FILE.test(path)) && isOwn(path);

  const { pages, handlers } = await servedFiles(snapshot, isOwn);
  const rules = [...ROUTING_RULES, ...COMMAND_RULES, ...MODEL_RULES];
  const paths = [
    ...(await pathsMatching(snapshot, rules, isShipped)).flat(),
    ...[...graph.product].filter((path) => routeOfFile(path) !== undefined && isShipped(path)),
    ...handlers,
    ...inherited.map(({ path }) => path),
  ];
  const files = await readSources(snapshot, paths, withoutProse);

  const served = await servedRoutes(files, snapshot, graph);
  const routes = [...served, ...pages];
  const serving = new Set(served.map(({ path }) => path));
  const commands = await commandsListing(files, snapshot);
  const mapped = [
    ...inherited,
    ...files.flatMap(({ path, code }) => modelsIn(path, code)),
    ...migratedModels(files, graph),
  ];
  // An ORM's migrations only repeat its models.
  const { models, unread } =
    mapped.length > 0 ? { models: mapped, unread: 0 } : await tablesOf(snapshot, graph, borrowed);
  return {
    blocks: {
      ...(models.length + unread > 0 && {
        data_model: {
          ...(await modelsListing(models, snapshot, graph)),
          ...(unread > 0 && { unread_sql: unread }),
        },
      }),
      ...(routes.length > 0 && { routes: routesListing(routes) }),
      ...(commands && { cli_commands: commands }),
    },
    routeFiles: served.map(({ path }) => path).filter((path) => graph.product.has(path)),
    routeTables: new Map(
      files
        // A wrapper only passes on the paths that it is given.
        .filter((file) => serving.has(file.path) || mountsIn(file).length > 0)
        .map((file) => [file.path, routesOf(file).length] as const)
        .filter(([path, count]) => count >= MIN_IN_TABLE && graph.product.has(path)),
    ),
  };
}
