import { groupBy, remembered } from "../../../base/lists.ts";
import { escaped } from "../../../base/text/matchers.ts";
import { pattern, SCRIPT_FILES } from "../../../code/languages/declaring.ts";
import { ANY_PATH, templateOf } from "../../../code/languages/route-paths.ts";
import {
  endOfCall,
  indentOf,
  openerOf,
  outermostAt,
  perFile,
  type Source,
  statementAt,
} from "../source.ts";

/** What routes are registered on: a variable, a parameter, or a whole file. */
export interface Router {
  file: Source;
  /** Empty for a whole file, or a router that no variable holds. */
  name: string;
  /** Where it gets its value, counted from 0. It is -1 if the file does not say. */
  line: number;
  /** The code of that value. */
  value: string;
  /** A template that it puts in front of its routes. */
  prefix: string;
  /** It serves nothing until it is mounted. */
  isPart: boolean;
  /** The function that is given it, and as which argument. */
  parameter?: { of: string; at: number };
  mounts: { on: Router; url: string; replacesPrefix?: boolean }[];
}

/** The languages in which routers are values. Elsewhere a file is one. */
const HAS_VALUES = /\.(?:[cm]?[jt]s|go|py|rs|cs)$/;
const ASSIGNS = /^\s*(?:(?:export|const|let|mut|var) )*([\w$.]+)(?:: [^=]*[^= ])? +:?=(?: |$)/;
const RECEIVER = /^\s*(?:return |await |@)?([\w$]+(?:\.[\w$]+)*?)(?:\s*\.\w+\(| \+= |\s*$)/;
export const GROUP = new RegExp(
  String.raw`\.(?:(?:Sub|Map)?Group|PathPrefix|basePath)\(\s*${ANY_PATH}\s*[,)]`,
  "g",
);
export const PREFIX_OPTION = new RegExp(String.raw`\b(?:url_)?prefix ?[=:] ?${ANY_PATH}`);
/** These methods give back the router that they are called on, or a group in it. */
const DERIVES =
  /^[\w$.]+\s*\.(?:\w*Group|PathPrefix|basePath|route|[uU]se|With|nest|merge|layer|get|post)\(/;
export const MAKES_PART = /(?<!New)(?:Router|Blueprint)(?:<.*>)?\(/;
/** Even the root's list is mounted, by `ROOT_URLCONF`. */
const DJANGO_LIST = /patterns$/;
const OPENS_FUNCTION = /\b(?:func|function|def|fn)\b|=>/;
const WHOLE_APP = /\b(?:Engine|Echo|ServeMux|App|Express|Application|FastAPI|Flask)\b/;
const MAX_HEAD = 300;

const routersIn = perFile(() => new Map<string, Router>());
/** The rest are indexes, so that looking up a name takes no walk through the file. */
const routersByWord = perFile(() => new Map<string, Router[]>());
const searchesIn = perFile(() => new Map<string, Router>());
const assignmentsIn = perFile(({ lines }) => {
  const byName = (all: number[]): Map<string | undefined, number[]> =>
    groupBy(all, (at) => ASSIGNS.exec(lines[at]!)?.[1]);
  const all = [...lines.keys()];
  return { anywhere: byName(all), atTop: byName(all.filter((at) => indentOf(lines[at]!) === 0)) };
});

/** Those that have been asked for. */
export function routersOf(file: Source): Router[] {
  return [...routersIn(file).values()];
}

/** Those of them that have this name, or stand in a top-level definition whose head has it. */
export function routersKnownAs(file: Source, word: string): readonly Router[] {
  return routersByWord(file).get(word) ?? [];
}

/** The router that the statement at a line adds to. */
export function routerAt(file: Source, line: number): Router {
  if (!HAS_VALUES.test(file.path)) return routerOf(file, "", -1);
  const start = statementAt(file, line);
  const head = file.lines[start]!;
  const assigned = ASSIGNS.exec(head)?.[1];
  if (assigned) return assignedAt(file, assigned, start);
  const receiver = RECEIVER.exec(head)?.[1];
  if (receiver) return routerNamed(file, receiver, start);
  return routerOf(file, "", /^\s*[@#[]/.test(head) ? -1 : start);
}

/** What a name stands for at a line: the nearest assignment above, or a parameter. */
export function routerNamed(file: Source, name: string, line: number): Router {
  return remembered(searchesIn(file), `${line} ${name}`, () => {
    const { anywhere, atTop } = assignmentsIn(file);
    const nearest = lastBefore(anywhere.get(name), line);
    for (let at = line; indentOf(file.lines[at] ?? "") > 0;) {
      at = openerOf(file, at);
      if (nearest >= Math.max(at, 0)) return assignedAt(file, name, nearest);
      const parameter = at < 0 ? undefined : parameterAt(file, name, at);
      if (parameter) return parameter;
    }
    const global = lastBefore(atTop.get(name), line);
    if (global >= 0) return assignedAt(file, name, global);
    return routerOf(file, name, -1, () => ({ isPart: /group/i.test(name) }));
  });
}

/** Of lines in rising order. It is -1 if there is none. */
function lastBefore(lines: readonly number[] = [], line: number): number {
  let [low, high] = [0, lines.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (lines[middle]! < line) low = middle + 1;
    else high = middle;
  }
  return lines[low - 1] ?? -1;
}

function assignedAt(file: Source, name: string, line: number): Router {
  const rest = file.lines
    .slice(line, line + 20)
    .join("\n")
    .replace(ASSIGNS, "")
    .trimStart();
  const value = /.*(?:\n\s*\..*)?/.exec(rest)![0];
  const call = /^.*\(/.test(rest) ? rest.slice(0, endOfCall(rest, 0)) : "";
  const prefix = groupsIn(value) || templateOf(PREFIX_OPTION.exec(call)?.[1] ?? "");
  const from = DERIVES.test(value) ? RECEIVER.exec(value)?.[1] : undefined;
  if (from !== undefined && prefix === "") return routerNamed(file, from, line);
  return routerOf(file, name, line, () => ({
    value,
    prefix: prefixSetOn(file, name) ?? prefix,
    isPart: MAKES_PART.test(value) || DJANGO_LIST.test(name),
    mounts: from === undefined ? [] : [{ on: routerNamed(file, from, line), url: "" }],
  }));
}

/** Koa's `router.prefix("/api")`. */
function prefixSetOn(file: Source, name: string): string | undefined {
  if (!SCRIPT_FILES.test(file.path)) return undefined;
  const path = pattern`^[ \t]*${escaped(name)}\.prefix\(${ANY_PATH}`.exec(file.code)?.[1];
  return path && templateOf(path);
}

function parameterAt(file: Source, name: string, line: number): Router | undefined {
  const start = /^\s*\)/.test(file.lines[line]!) ? statementAt(file, line) : line;
  const head = file.lines.slice(start, line + 1).join("");
  if (!OPENS_FUNCTION.test(head)) return undefined;
  const isNamed = new RegExp(String.raw`^\s*(?:mut )?${escaped(name)}\b`);
  for (const { 1: owner, 2: list = "" } of head.matchAll(/(\b\w+|) ?\(([^()]*)/g)) {
    const parameters = list.split(",");
    const at = parameters.findIndex((each) => isNamed.test(each));
    if (at < 0) continue;
    // A callback, as in `r.Route("/a", func(r chi.Router) {`, is given a part of its caller.
    if (/\.(?:Route|Group)\(/.test(head)) return routerAt(file, start);
    const type = parameters[at]!;
    return routerOf(file, name, start, () => ({
      isPart: !WHOLE_APP.test(type) && type.trim() !== "app",
      parameter: { of: ASSIGNS.exec(head)?.[1] ?? owner!, at },
    }));
  }
  return undefined;
}

/** The template of a chain such as `api.Group("/admin")`. */
export function groupsIn(code: string): string {
  return Array.from(code.matchAll(GROUP), ([, path]) => templateOf(path!)).join("/");
}

/** The groups that a statement makes on its way to an offset, unless a variable keeps them. */
export function groupsBefore({ code }: Source, offset: number): string {
  const head = code.slice(code.lastIndexOf("\n", offset) + 1, offset);
  return ASSIGNS.test(head) ? "" : groupsIn(head);
}

function routerOf(file: Source, name: string, line: number, more?: () => Partial<Router>): Router {
  return remembered(routersIn(file), `${line} ${name}`, () => {
    const router = {
      file,
      name,
      line,
      value: "",
      prefix: "",
      isPart: false,
      mounts: [],
      ...more?.(),
    };
    if (line < 0) return router;
    const head = file.lines[outermostAt(file, line)]?.slice(0, MAX_HEAD) ?? "";
    for (const word of new Set([name, ...head.split(/[^\w$]+/)]))
      remembered(routersByWord(file), word, (): Router[] => []).push(router);
    return router;
  });
}
