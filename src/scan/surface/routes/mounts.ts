import { type Declaring, pattern, SCRIPT_FILES } from "../../../code/languages/declaring.ts";
import { ANY_PATH, templateOf, UNKNOWN, URL_PATH } from "../../../code/languages/route-paths.ts";
import { endOfCall, lineAt, type Source, statementAt } from "../source.ts";
import { PREFIX_OPTION, type Router, routerAt } from "./routers.ts";

/** Code that puts a router's routes under a path. */
export interface Mount {
  rule: MountRule;
  file: Source;
  on: Router;
  /** A template. */
  url: string;
  /** The code that names the router. */
  target: string;
  line: number;
  /** The offsets of its call, and of the target in it. */
  from: number;
  targetAt: number;
  to: number;
}

/** Its pattern has a group `target`, and perhaps a group `url`. */
interface MountRule extends Declaring {
  /** Finds the path in the whole statement. */
  urlIn?: (statement: string) => string | undefined;
  /** The same call also takes what is no router, such as middleware. */
  takesOthers?: boolean;
  /** Its path takes the place of the router's own prefix. */
  replacesPrefix?: boolean;
  /** It has no target. `all` applies to the whole application, and `any` to routes that can't be told. */
  covers?: "all" | "any";
}

const PATH = `(?<url>${ANY_PATH})`;
const TARGET = String.raw`(?<target>(?:require|import)\(["'][^"']+["']\)[\w.]*|["'][\w.]+["']|\[|[\w$](?:[\w$.]|::)*)`;
const ARGUMENT = String.raw`[\w$.]+(?:\([^()]*\))?`;
const FIRST = String.raw`[^,]{1,200},\s*`;
const HANDLE = String.raw`\.Handle\(${FIRST}`;
const option = (statement: string): string | undefined => PREFIX_OPTION.exec(statement)?.[1];

export const MOUNT_RULES: readonly MountRule[] = [
  {
    files: SCRIPT_FILES,
    pattern: pattern`\.use\(\s*(?:${PATH},\s*)?(?:${ARGUMENT},\s*){0,6}${TARGET}(?:\([^()]*\))?,?\s*\)`,
    needs: /\b(?:express|koa|[eE]lysia|[rR]oute[rs]\b)/,
    takesOthers: true,
  },
  { files: SCRIPT_FILES, pattern: pattern`\.route\(\s*(?<url>${URL_PATH}),\s*${TARGET}` },
  {
    files: SCRIPT_FILES,
    pattern: pattern`\.register\(\s*${TARGET}`,
    needs: /[fF]astify/,
    urlIn: option,
    takesOthers: true,
  },
  {
    files: /\.(?:ts|java|kt)$/,
    pattern: pattern`(?:\.setGlobalPrefix|@ApplicationPath)\(\s*${PATH}`,
    covers: "all",
  },
  { files: /\.py$/, pattern: pattern`\.include_router\(\s*(?:router=)?${TARGET}`, urlIn: option },
  {
    files: /\.py$/,
    pattern: pattern`\.register_blueprint\(\s*${TARGET}`,
    urlIn: option,
    replacesPrefix: true,
  },
  { files: /\.py$/, pattern: pattern`\.mount\(\s*${PATH},\s*${TARGET}`, takesOthers: true },
  {
    files: /\.py$/,
    pattern: pattern`(?<![\w.])(?:(?:re_)?path|url)\(\s*${PATH},\s*include\([\s(]*${TARGET}`,
  },
  { files: /\.py$/, pattern: pattern`^urlpatterns \+?= (?<target>[\w.]+)\.urls\b` },
  { files: /\.py$/, pattern: pattern`^[ \t]*ROOT_URLCONF = .*?(?<target>["'][\w.]+["'])\)?$` },
  { files: /\.go$/, pattern: pattern`\.Mount\(\s*${PATH},\s*${TARGET}` },
  {
    files: /\.go$/,
    pattern: pattern`(?:${HANDLE}(?:[\w.]+\(){0,4})?\bhttp\.StripPrefix\(\s*${PATH},\s*${TARGET}`,
    takesOthers: true,
  },
  // A router that is given as a handler sees the whole path, so it gets no prefix.
  {
    files: /\.go$/,
    pattern: pattern`(?:${HANDLE}|\.HandleFunc\(${FIRST}(?=\w+\.ServeHTTP\)))(?!http\.StripPrefix\b)${TARGET}`,
    takesOthers: true,
  },
  {
    files: /\.rs$/,
    pattern: pattern`\.(?:nest\(\s*${PATH},|merge\()\s*${TARGET}`,
    needs: /\bRouter\b/,
  },
  {
    files: /\.rs$/,
    pattern: pattern`(?:\bweb::scope|\.mount)\([\s&[]*${PATH}`,
    needs: /web::scope|[rR]ocket\b/,
    covers: "any",
  },
  { files: /\.ex$/, pattern: pattern`^[ \t]*forward[( ]${PATH}, (?:to: )?${TARGET}` },
  { files: /routes(?:\/\w+)?\.rb$/, pattern: pattern`^[ \t]*draw[( ]:(?<target>\w+)` },
  {
    files: /\.php$/,
    pattern: pattern`\bapi: .*(?<target>routes/\w+)\.php`,
    urlIn: (statement) => /apiPrefix: ('.*?')/.exec(statement)?.[1] ?? "'api'",
  },
  {
    files: /\.php$/,
    pattern: pattern`(?:\brequire|\binclude|group\(|\], ).{0,40}?["'][./]*(?<target>[\w/-]+)\.php["']`,
    needs: /\bRoute::/,
    urlIn: (statement) => /(?:prefix\(|'prefix' +=> )(["'].*?["'])[^{]*$/.exec(statement)?.[1],
    takesOthers: true,
  },
];

export function mountsIn(file: Source): Mount[] {
  const { path, code, lines } = file;
  return MOUNT_RULES.filter(({ files, needs }) => files.test(path) && (needs?.test(code) ?? true))
    .flatMap((rule) => Array.from(code.matchAll(rule.pattern), (match) => ({ rule, match })))
    .map(({ rule, match: { 0: text, index: from, groups } }) => {
      const line = lineAt(file, from);
      const isCall = /^[^\n"']*\(/.test(text);
      const to = isCall ? endOfCall(code, from) : from + text.length;
      const statement = path.endsWith(".php")
        ? lines
            .slice(statementAt(file, line), line + 8)
            .join("\n")
            .split(";")[0]!
        : code.slice(from, to);
      const url = templateOf(groups?.["url"] ?? rule.urlIn?.(statement) ?? "");
      const target = groups?.["target"] ?? "";
      const targetAt = from + (target ? text.lastIndexOf(target) : 0);
      return { rule, file, on: routerAt(file, line), url, target, line, from, targetAt, to };
    });
}

/** A path that is added only if it is set is the operator's, and no part of the routes. */
export function isOptionalBase({ file, line }: Mount, url: string): boolean {
  return url === UNKNOWN && /^[\s}]*(?:if|else)\b/.test(file.lines[line - 1] ?? "");
}
