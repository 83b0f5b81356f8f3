import { groupBy } from "../../../base/lists.ts";
import { escaped } from "../../../base/text/matchers.ts";
import { pattern } from "../../../code/languages/declaring.ts";
import { joinPaths, templateOf } from "../../../code/languages/route-paths.ts";
import { scopesIn } from "../../../code/languages/routes.ts";
import { reachedFrom } from "../../graph.ts";
import { folderOf, nameOf } from "../../places.ts";
import { endOfCall, lineAt, perFile, type Source, statementAt } from "../source.ts";
import type { Fill } from "./constants.ts";
import { routesOf } from "./declared.ts";
import { isOptionalBase, type Mount } from "./mounts.ts";
import { groupsIn, type Router, routerNamed, routersOf } from "./routers.ts";
import { calledIn, importedRouters, isSameLanguage, type Project } from "./targets.ts";

/** The routes stand in the mounting call itself. */
const INLINE = /^(?:\[|Router::new|new)$/;
const LOCAL_CALL = /^(?:(?:self|Self|this|\w)(?:\.|::))?(\w+)(?:\(|$)/;

/** A Go variable, alone or within middleware: `logged(mux)`. */
const WRAPPED = String.raw`(?:[\w.]+\(){0,4}(\w+)\)*$`;
const ALIAS = pattern`^[ \t]*(?:var )?(\w+)(?: [\w.]+)? :?= ${WRAPPED}`;
const MAX_ALIASES = 8;
/** Captures a path that has nothing below it, as `/api/`, `/api/*` and `/{rest...}` have. */
const EXACT_PATH = /^\.\w+\(\s*("[^"*\n]*")(?<!\/"|\.\.\.\}"),/;

const aliasesIn = perFile(({ code }) => groupBy(code.matchAll(ALIAS), ([, name]) => name));
const routesByUrl = perFile((file) => groupBy(routesOf(file), ({ url }) => url));
const scopesOf = perFile(({ path, code }) => scopesIn(path, code));

/** A file may add routes to a router that it imports, or that its function is given. */
export function linkShared(project: Project): void {
  // A set's iterator also visits the routers that callers bring in.
  const routers = new Set(project.files.flatMap(routersOf));
  for (const router of routers) {
    const { file, name, line, mounts } = router;
    const imported = line < 0 && name !== "" ? importedRouters(file, name, project) : [];
    const [on] = imported.filter((other) => other.line >= 0);
    mounts.push(...(on ? [{ on, url: "" }] : argumentsFor(router, routers, project)));
    for (const mount of mounts) routers.add(mount.on);
  }
}

/** What each call of a function gives it for its router. */
function argumentsFor(
  { file, parameter }: Router,
  routers: ReadonlySet<Router>,
  { files }: Project,
): Router["mounts"] {
  if (!parameter?.of || /^(?:func|function|async)$/.test(parameter.of)) return [];
  const isUnique = [...routers].every(
    (other) => other.file === file || other.parameter?.of !== parameter.of,
  );
  // A method may be called on what its package has just made: `feeds.New(db).Register(group)`.
  const qualifier = isUnique
    ? ""
    : String.raw`${escaped(nameOf(folderOf(file.path)))}\.(?:\w+\([^()\n]*\)\.)?`;
  const call = pattern`^(?![ \t]*(?:\w+ )*(?:func|function|def|fn) ).*\b${qualifier}${escaped(parameter.of)}(?=\()`;
  return files
    .filter((caller) => isSameLanguage(caller, file) && caller.code.includes(parameter.of))
    .flatMap((caller) =>
      Array.from(caller.code.matchAll(call)).flatMap(({ 0: text, index }) => {
        const from = index + text.length;
        const given = caller.code.slice(from + 1, endOfCall(caller.code, from));
        const argument = given.split(/,(?![^(]*\))/)[parameter.at] ?? "";
        const held = /^\s*&?([\w$.]+?)(?:\.\w+\(|\s*$)/.exec(argument)?.[1];
        if (held === undefined) return [];
        const line = lineAt(caller, from);
        const url = joinPaths(scopeOf(caller, line), groupsIn(argument));
        return { on: routerNamed(caller, held, line), url };
      }),
    );
}

/** Tells each router where it is mounted. Gives the mounts whose routes were found. */
export async function linkMounts(
  mounts: readonly Mount[],
  project: Project,
  fill: Fill,
): Promise<Mount[]> {
  const routers = new Set(project.files.flatMap(routersOf));
  const waiting = new Set(mounts.filter(({ target }) => !INLINE.test(target)));
  const local = (mount: Mount): Router[] => localRouters(mount, routers);
  const imported = (mount: Mount): Router[] =>
    importedRouters(mount.file, heldBy(mount).value || mount.target, project);
  // Those within a file come first, as only its outermost routers are for others to mount.
  for (const find of [local, imported])
    for (const mount of waiting) {
      const { file, on, rule, line } = mount;
      const found = rule.covers ? [] : find(mount).filter((router) => router !== on);
      if (found.length === 0) continue;
      waiting.delete(mount);
      const isOptional = isOptionalBase(mount, await fill(file, mount.url));
      const url = joinPaths(scopeOf(file, line), isOptional ? "" : mount.url);
      const replacesPrefix = rule.replacesPrefix === true && url !== "";
      for (const router of found) router.mounts.push({ on, url, replacesPrefix });
    }

  for (const mount of waiting) {
    const url = await fill(mount.file, mount.url);
    if (mount.rule.takesOthers || /^\/?$/.test(url) || isOptionalBase(mount, url)) continue;
    for (const router of perhapsUnder(mount, routers, project))
      if (mount.rule.covers === "all") router.mounts.push({ on: mount.on, url });
      else router.isPart = true;
  }
  return mounts.filter((mount) => !waiting.has(mount));
}

/** The routers that a mount may stand for, when it names none that was found. */
function perhapsUnder(mount: Mount, routers: ReadonlySet<Router>, { graph }: Project): Router[] {
  const { file, rule, on } = mount;
  const alike = [...routers].filter((router) => isSameLanguage(router.file, file));
  if (rule.covers === "any" || (!rule.covers && heldBy(mount).parameter)) return alike;
  if (rule.covers === "all") {
    const application = file.path.replace(/(^|\/)src\/.*|[^/]*$/, "$1");
    return alike.filter(
      (router) => router !== on && router.name === "" && router.file.path.startsWith(application),
    );
  }
  const reached = reachedFrom(graph, [file.path]);
  return alike.filter((router) => router.file !== file && reached.has(router.file.path));
}

function localRouters(mount: Mount, routers: ReadonlySet<Router>): Router[] {
  const held = heldBy(mount);
  const own = [held, ...wrappedBy(mount)].find(
    (router) => routers.has(router) && router.line >= 0 && !router.parameter,
  );
  if (own) return [own];
  const called = LOCAL_CALL.exec(held.value || mount.target)?.[1];
  return called ? calledIn(mount.file, called).filter((router) => routers.has(router)) : [];
}

/** The variables that a Go handler may stand for, through any of its assignments. */
function wrappedBy({ file, url, line, from, targetAt, to }: Mount): Router[] {
  if (!file.path.endsWith(".go")) return [];
  // At an exact path that no other route has, `describe(mux)` only uses the router.
  const exact = url === "" && EXACT_PATH.exec(file.code.slice(from, targetAt))?.[1];
  if (exact && routesByUrl(file).get(templateOf(exact))?.length === 1) return [];
  const names = new Set(new RegExp(`^${WRAPPED}`).exec(file.code.slice(targetAt, to))?.slice(1));
  for (const name of names)
    for (const [, , inner] of aliasesIn(file).get(name)?.slice(0, MAX_ALIASES) ?? [])
      if (names.size < MAX_ALIASES) names.add(inner!);
  return Array.from(names, (name) => routerNamed(file, name, line));
}

/** The variable that a mount's target starts with. */
function heldBy({ file, target, line }: Mount): Router {
  return routerNamed(file, /^[\w$]+/.exec(target)?.[0] ?? target, statementAt(file, line));
}

function scopeOf(file: Source, line: number): string {
  return scopesOf(file)(line + 1);
}
