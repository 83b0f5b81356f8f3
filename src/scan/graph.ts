import { groupBy } from "../base/lists.ts";
import { isCode } from "../code/languages/names.ts";
import { roleOf } from "../code/repo/role.ts";
import type { SizedFile } from "../code/repo/sizes.ts";
import type { CodeFile, CodeMeasure } from "./code/measure-code.ts";
import { folderOf, isProductCode, nameOf } from "./places.ts";

export interface Graph {
  files: ReadonlyMap<string, CodeFile>;

  /** The product's own code, or all of it in a repository of examples or scripts. */
  product: ReadonlySet<string>;
  importsOf: (path: string) => string[];
  /** Its imports, less those that bring in only types. */
  loadsOf: (path: string) => string[];
  consumersOf: (path: string) => string[];
}

const INDEX_FILE = /^(?:__init__\.py|index\.[cm]?[jt]sx?|mod\.rs)$/;
const THIN_LINES = 20;

/** Source that was not parsed is there too, with no edges, so that it can be sampled. */
export function graphOf(
  { files, skimmed, edges, typeEdges }: CodeMeasure,
  sized: readonly SizedFile[],
): Graph {
  const parsed = new Map([...files, ...skimmed].map((file) => [file.path, file]));
  const all = sized.flatMap(({ path, lines }): CodeFile[] => {
    const file = parsed.get(path);
    if (file) return [file];
    if (!isCode(path) || roleOf(path) !== "source") return [];
    const nothing = {
      definitions: [],
      envVars: [],
      computesEnvVars: false,
      isMain: false,
      hasSyntaxErrors: false,
    };
    return [{ path, lines, language: "", ...nothing }];
  });
  const nodes = new Map(all.map((file) => [file.path, file]));
  const own = [...nodes.keys()].filter(isProductCode);
  // An edge may also end in generated or vendored code, which nothing is ranked or reached by.
  const inner = edges.filter((edge) => edge.every((path) => nodes.has(path)));
  const outgoing = groupBy(inner, ([from]) => from);
  const forTypes = new Set(typeEdges.map(String));
  const loading = groupBy(
    inner.filter((edge) => !forTypes.has(String(edge))),
    ([from]) => from,
  );
  const incoming = groupBy(inner, ([, to]) => to);
  return {
    files: nodes,
    product: new Set(own.length > 0 ? own : nodes.keys()),
    importsOf: (path) => outgoing.get(path)?.map(([, to]) => to) ?? [],
    loadsOf: (path) => loading.get(path)?.map(([, to]) => to) ?? [],
    consumersOf: (path) => incoming.get(path)?.map(([from]) => from) ?? [],
  };
}

/** These files, and all that they import, however indirectly. */
export function reachedFrom(graph: Graph, starts: Iterable<string>): Set<string> {
  const reached = new Set(starts);
  // A set's iterator also visits what is added on the way.
  for (const path of reached) for (const next of graph.importsOf(path)) reached.add(next);
  return reached;
}

/** What a file loads when it runs. A client that imports its server's types does not load the server. */
export function loadedBy(graph: Graph, start: string): Set<string> {
  return reachedFrom({ ...graph, importsOf: graph.loadsOf }, [start]);
}

/** Whether the file only re-exports what other files define. */
export function isThinIndex({ path, lines }: CodeFile): boolean {
  return lines < THIN_LINES && INDEX_FILE.test(nameOf(path));
}

/** The index files above a file that re-export it. */
export function indexesOf(graph: Graph, path: string): string[] {
  return graph
    .consumersOf(path)
    .filter(
      (index) => isThinIndex(graph.files.get(index)!) && path.startsWith(`${folderOf(index)}/`),
    );
}

/** Those that import such an index and not the file itself. Not all of them need use the file. */
export function consumersThroughIndex(graph: Graph, path: string): string[] {
  const direct = new Set([path, ...graph.consumersOf(path)]);
  const indirect = new Set(indexesOf(graph, path).flatMap(graph.consumersOf));
  return [...indirect].filter((consumer) => !direct.has(consumer));
}
