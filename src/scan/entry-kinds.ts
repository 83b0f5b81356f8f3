import type { Found } from "./entry-groups.ts";
import { type Graph, loadedBy } from "./graph.ts";
import type { Surface } from "./surface/surface.ts";

/** In these any file can be made runnable, and many are only for a demonstration or a chore. */
export const SCRIPTING = /^(?:Python|Ruby|PHP|JavaScript|TypeScript|Shell|Perl|Lua|R|PowerShell)$/;
/** Go's `internal/` is not for installing, so a program deep in it is mostly a generator. */
const CHORE =
  /\/(?:tools?|scripts?|gen|codegen)\/|\/Generate\w+\.\w+$|(?:^|\/)internal\/(?!(?:.*\/)?cmd\/).+\/.+\.go$/;
/** Where a framework with file routes hands its requests to another router. */
const CATCH_ALL = /\/api\/.*\[\.\.\./;
/** A command-line tool may serve a few, for a login or a preview. */
const MIN_SERVED = 10;
/** Binaries that share a package may all seem to reach its routes. */
const NAMED_TO_SERVE = /serve|\b(?:api|web|daemon)\b/i;

/** A manifest or a name says that a file is started. The graph says better what it is. */
export function withTrueKinds(
  entries: readonly Found[],
  graph: Graph,
  routeFiles: Surface["routeFiles"],
): Found[] {
  const servers = new Set(entries.flatMap(({ path, kind }) => (kind === "server" ? path : [])));

  /** A container's shell script, or an old front controller that includes the new one. */
  function isWrapper({ path, kind }: Found): boolean {
    if (kind !== "server") return false;
    const imports = graph.importsOf(path);
    const handsOver = imports.length === 1 && servers.has(imports[0]!);
    return path.endsWith(".sh") || (path.endsWith(".php") && handsOver);
  }

  function leadsToRoutes({ path, kind }: Found): boolean {
    const isBinary = kind === "program" && !SCRIPTING.test(graph.files.get(path)!.language);
    if (!isBinary && !(kind === "route" && CATCH_ALL.test(path))) return false;
    const loaded = loadedBy(graph, path);
    const reached = routeFiles.filter((file) => loaded.has(file));
    return reached.length >= Math.max(MIN_SERVED, routeFiles.length / 2);
  }

  const placed = entries.map((found): Found => {
    const isChore = found.kind === "program" && CHORE.test(found.path);
    return !graph.product.has(found.path) || isChore || isWrapper(found)
      ? { ...found, kind: "script" }
      : found;
  });
  const leading = placed.filter(leadsToRoutes);
  const serving = leading.filter(({ path }) => leading.length === 1 || NAMED_TO_SERVE.test(path));
  return placed.map((found) =>
    serving.includes(found)
      ? { ...found, kind: "server", why: `${found.why}, and leads to routes` }
      : found,
  );
}
