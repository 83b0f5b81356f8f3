import { posix } from "node:path";
import { ranked } from "../../../base/lists.ts";
import { escaped } from "../../../base/text/matchers.ts";
import { SCRIPT_FILES } from "../../../code/languages/declaring.ts";
import type { Graph } from "../../graph.ts";
import { folderOf } from "../../places.ts";
import { outermostAt, type Source } from "../source.ts";
import { type Router, routerNamed, routersKnownAs, routersOf } from "./routers.ts";

/** The files that have routers, and the imports among all files. */
export interface Project {
  files: readonly Source[];
  graph: Graph;
}

const MAIN_ROUTER =
  /^(?:export default |module\.exports = |(?=urlpatterns\b))([\w$]+)(?:;|$| \+?=)/m;

/** The routers of other files that a name or a quoted module stands for. */
export function importedRouters(file: Source, target: string, project: Project): Router[] {
  const [first = "", ...members] = wordsOf(target);
  const quoted = /["']([^"']+)["']\)?(.*)/.exec(target);
  const words = quoted
    ? [...moduleWords(file, quoted[1]!), ...wordsOf(quoted[2]!)]
    : [...importedAs(file, first), ...members];
  const direct = project.graph.importsOf(file.path);
  const imported = new Set([...direct, ...direct.flatMap(project.graph.importsOf)]);
  // Where a string or a path names the file, no import need lead to it.
  const isSpelled = quoted !== null || /\.(?:php|rb|ex)$/.test(file.path);
  const others = project.files.filter(
    (other) =>
      other !== file &&
      isSameLanguage(other, file) &&
      !(quoted && file.path.endsWith(".py") && isOtherModule(other.path, quoted[1]!)) &&
      (isSpelled || imported.has(other.path) || folderOf(other.path) === folderOf(file.path)),
  );

  const matches = others.map((other) => ({ other, ...overlap(other.path, words) }));
  const [best] = ranked(
    matches,
    ({ length }) => length,
    ({ end }) => end,
    ({ other }) => direct.includes(other.path),
  );
  if (best && best.length > 0) {
    const { length, end, other } = best;
    const equals = matches.filter((each) => each.length === length && each.end === end);
    const name = words[end];
    const found = (file.path.endsWith(".go") ? equals.map((each) => each.other) : [other]).flatMap(
      (each) => (name === undefined || name === "default" ? mainOf(each) : calledIn(each, name)),
    );
    const isAmbiguous = equals.length > 1 && !direct.includes(other.path) && name === undefined;
    if (found.length > 0 && !isAmbiguous) return found;
  }
  // An index may pass it on under the same name.
  const alike = others.map((other) => calledIn(other, words.at(-1) ?? "")).filter((all) => all[0]);
  return alike.length === 1 && imported.has(alike[0]![0]!.file.path) ? alike[0]! : [];
}

/** The router that a file keeps under a name, or those that its function of that name makes. */
export function calledIn(file: Source, name: string): Router[] {
  const known = routersKnownAs(file, name);
  if (known.length === 0) return [];
  const held = known.findLast(
    (router) => router.name === name && /^\S/.test(file.lines[router.line] ?? ""),
  );
  if (held) return [held];
  const defines = new RegExp(String.raw`^[^=]*\b${escaped(name)}(?:[(<:]| =)`);
  return known.filter(
    (router) =>
      isOutermost(router) && defines.test(file.lines[outermostAt(file, router.line)] ?? ""),
  );
}

function mainOf(file: Source): Router[] {
  const name = MAIN_ROUTER.exec(file.code)?.[1];
  if (name === undefined) return outermostOf(file);
  const called = calledIn(file, name);
  return called.length > 0 ? called : [routerNamed(file, name, file.lines.length - 1)];
}

function outermostOf(file: Source): Router[] {
  return routersOf(file).filter(isOutermost);
}

function isOutermost({ file, mounts }: Router): boolean {
  return mounts.every(({ on }) => on.file !== file);
}

export function isSameLanguage(a: Source, b: Source): boolean {
  const [one, other] = [a, b].map(({ path }) => posix.extname(path).replace(/[cm]?[jt]s$/, "js"));
  return one === other;
}

/** A dotted name is a module's whole name: `"allauth.urls"` is no `urls.py` of the project. */
function isOtherModule(path: string, dotted: string): boolean {
  const own = `.${path.replace(/(?:\/__init__)?\.py$/, "").replaceAll("/", ".")}`;
  return !own.endsWith(`.${dotted}`) && !`.${dotted}`.endsWith(own);
}

const wordsOf = (text: string): string[] => text.match(/[\w$-]+/g) ?? [];

function moduleWords({ path }: Source, module: string): string[] {
  const whole = /^\.\.?\//.test(module) ? posix.join(folderOf(path), module) : module;
  return wordsOf(whole.replace(/(?:\/index)?(?:\.[cm]?[jt]s)?$/, ""));
}

/** The module that a name comes from, and its name there. */
function importedAs(file: Source, name: string): string[] {
  const word = String.raw`\b(?:(\w+)(?: as |: ))?${escaped(name)}\b(?! as )`;
  const python = new RegExp(
    String.raw`^[ \t]*from (\S+) import (?:\([^)]{0,4000}?|.*?)${word}`,
    "m",
  );
  const script = new RegExp(
    String.raw`\b(?:import|const|let|var) ([^;"'=]{0,4000}?)${word}[^;"'=]{0,4000}(?:from |= require\()["']([^"']+)`,
  );
  const [, module, original] = (file.path.endsWith(".py") && python.exec(file.code)) || [];
  if (module) return [...wordsOf(module), original ?? name];
  const [, before = "", exported, specifier] =
    (SCRIPT_FILES.test(file.path) && script.exec(file.code)) || [];
  if (!specifier) return [name];
  return [...moduleWords(file, specifier), ...(before.includes("{") ? [exported ?? name] : [])];
}

/** How many of the last names in a module's path stand together among the words, and where they end. */
function overlap(path: string, words: readonly string[]): { length: number; end: number } {
  const plain = (word: string): string => word.toLowerCase().replaceAll("_", "");
  const own = wordsOf(
    path.replace(/\/[^/]+\.go$|(?:\/src)?\/(?:index|__init__|mod)\.\w+$|\.\w+$/, ""),
  ).map(plain);
  const runs = words.map((_, last) => {
    let length = 0;
    while (length <= last && plain(words[last - length]!) === own.at(-1 - length)) length++;
    return { length, end: last + 1 };
  });
  return ranked(runs, ({ length }) => length)[0] ?? { length: 0, end: 0 };
}
