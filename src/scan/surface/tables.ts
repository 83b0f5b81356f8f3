import { withoutComments } from "../../code/languages/comments.ts";
import { pattern } from "../../code/languages/declaring.ts";
import { layerOf } from "../../code/languages/layers.ts";
import { roleOf } from "../../code/repo/role.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import type { Borrowed } from "../borrowed.ts";
import type { Graph } from "../graph.ts";
import { isProduct, nameOf } from "../places.ts";
import type { Model } from "./listing.ts";
import { FOLLOWS, historyOf } from "./migration-order.ts";
import { pathsMatching, readSources } from "./read.ts";
import { CHANGES_TABLES, QUERY, sqlTables, withQueries, writtenTables } from "./sql-tables.ts";

interface Tables {
  models: Model[];
  /** How many SQL files were not read. */
  unread: number;
}

/** The tables that migrations leave. Where SQL files can't be read, the code's own queries bear witness. */
export async function tablesOf(
  snapshot: Snapshot,
  graph: Graph,
  borrowed: Borrowed,
): Promise<Tables> {
  // A numbered folder of migrations is no product code, but the folder that holds it may be.
  const isOwn = (path: string): boolean =>
    isProduct(`${historyOf(path)}/${nameOf(path)}`.replace(/^\.\//, "")) && !borrowed.holds(path);
  const isStorage = (path: string): boolean =>
    isOwn(path) && layerOf(path, roleOf(path), "") === "storage";
  const isCode = (path: string): boolean => graph.product.has(path) && isOwn(path);
  const unread = snapshot.unread.filter(
    ({ path, reason }) => reason === "data_file" && path.endsWith(".sql") && isOwn(path),
  );
  const migrations = (await pathsMatching(snapshot, [CHANGES_TABLES, FOLLOWS], isStorage)).flat();
  const declared = sqlTables(await readSources(snapshot, migrations, withoutComments));
  if (declared.length + unread.length === 0) return { models: [], unread: 0 };

  // An unread migration may drop a table of its folder, which the code then no longer names.
  const partlyRead = new Set(unread.map(({ path }) => historyOf(path)));
  const unsure = declared.filter(({ path }) => partlyRead.has(historyOf(path)));
  const [querying = [], ...naming] = await pathsMatching(
    snapshot,
    [QUERY, ...unsure.map(({ name }) => ({ files: /./, pattern: pattern`\b${name}\b` }))],
    isCode,
  );
  const gone = new Set(unsure.filter((_, at) => naming[at]!.length === 0));
  const kept = declared.filter((table) => !gone.has(table));
  const users = await readSources(snapshot, querying, withoutComments);
  const written = unread.length > 0 ? writtenTables(users) : [];
  const names = new Set(kept.map(({ name }) => name));
  return {
    models: withQueries([...kept, ...written.filter(({ name }) => !names.has(name))], users),
    unread: unread.length,
  };
}
