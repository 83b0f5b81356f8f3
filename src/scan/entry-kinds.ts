import { sum } from "../base/lists.ts";
import type { Found } from "./entry-groups.ts";
import { type Graph, loadedBy } from "./graph.ts";
import { LAUNCHER_LINES } from "./launchers.ts";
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

/** A manifest or a name says that a file is started. The graph says better what it is. */
export function withTrueKinds(
  entries: readonly Found[],
  graph: Graph,
  routeTables: Surface["routeTables"],
): Found[] {
  const kinds = new Map(entries.map(({ path, kind }) => [path, kind]));

  /** It sets things up, and hands over to the real one. */
  function isWrapper({ path, kind, isLesser }: Found): boolean {
    const [only, ...others] = graph.importsOf(path);
    const isShort = graph.files.get(path)!.lines <= LAUNCHER_LINES;
    // Such a bundle is only there to load a stylesheet.
    if (isLesser && kind === "ui") return isShort && only === undefined;
    const handsOver = isShort && others.length === 0 && kinds.get(only!) === kind;
    return kind === "server" && (handsOver || path.endsWith(".sh"));
  }

  function servesRoutes({ path, kind }: Found): boolean {
    const isBinary = kind === "program" && !SCRIPTING.test(graph.files.get(path)!.language);
    if (!isBinary && !(kind === "route" && CATCH_ALL.test(path))) return false;
    const served = sum(loadedBy(graph, path), (file) => routeTables.get(file) ?? 0);
    return served >= Math.max(MIN_SERVED, sum(routeTables.values(), (count) => count) / 2);
  }

  return entries.map((found): Found => {
    const { path, kind, why } = found;
    const isChore = kind === "program" && CHORE.test(path);
    if (!graph.product.has(path) || isChore || isWrapper(found))
      return { ...found, kind: "script" };
    return servesRoutes(found)
      ? { path, kind: "server", why: `${why}, and leads to routes` }
      : found;
  });
}
