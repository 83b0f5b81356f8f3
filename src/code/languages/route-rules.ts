import { type Declaring, pattern, SCRIPT_FILES } from "./declaring.ts";
import { ANY_PATH, QUOTED_PATH, UNKNOWN, URL_PATH } from "./route-paths.ts";

interface RouteRule extends Declaring {
  isProcedure?: boolean;
  /** What is indented below it has its path in front. A `scope` is no route itself. */
  nests?: "route" | "scope";
  /** The path, where the pattern captures none. */
  url?: string;
}

const VERB = "get|post|put|patch|delete|head|options|any|all";
const CAPITAL_VERB = "Get|Post|Put|Patch|Delete";
/** An HTTP client's calls look like registrations, but their result is used. */
const RECEIVER = String.raw`^(?<!=>\s{1,20})[ \t]*(?![\w.$]{0,40}?(?:axios|[cC]lient|[rR]equests?|[hH]ttp\.(?!Handle)|fetch|cy\.))[\w$.]{0,60}`;
const CALLS = String.raw`(?:\.\w+\(.{0,80}?\)){0,2}\.\w+\(`;
const ARGUMENT = String.raw`(?:\(\s*(?:\{\s*)?(?:(?:[^()]{0,300}?,\s*)?(?:value|path) ?[=:] ?)??(?:[{[] ?)?${ANY_PATH}(?=\s*[,)}\]]))?`;
/** JAX-RS and ASP.NET may give the path in an annotation of its own, before or after the method's. */
const OWN_PATH = String.raw`(?:@Path|\[Route)\(${ANY_PATH}\)\]?`;
const ANNOTATIONS = String.raw`\s*(?:[@[]\w.*\n\s*){0,4}?`;
const withOwnPath = (method: string): string =>
  String.raw`(?:${OWN_PATH}${ANNOTATIONS})?${method}(?:${ANNOTATIONS}${OWN_PATH})?`;
/** Captures the path of a class, and its name. */
export const CLASS_PATH = pattern`^[ \t]*(?:@(?:RequestMapping|Controller|Path)|#?\[Route)(?=\()${ARGUMENT}(?:(?!\n\n)[^;]){0,1500}?^[ \t]*(?:[a-z]+ ){0,3}class (\w+)`;
const RAILS = /(?:^|\/)(?:config\/)?routes(?:\/\w+)?\.rb$/;
const RAILS_OPTION = ":(?:module|as|path|controller|constraints|defaults|format) +=>";
/** A `path:` takes the place of the name. */
const RAILS_NAME = String.raw`(?:(?:[^(\n]*, )?(?:path: |:path +=> )(?:${QUOTED_PATH}|nil\b)|(?!${RAILS_OPTION})(:\w+)|${QUOTED_PATH})`;
const PHOENIX = /^[ \t]*use .*(?:Router\b|:router\b)/m;
const JVM = /\.(?:java|kt)$/;
/** Clients are declared with the same annotations, on interfaces. */
const CLASS = /^(?:[a-z]+ ){0,3}class /m;

export const SCRIPT_SERVER =
  /\b(?:express|[hH]ono|[fF]astify|koa|[eE]lysia|restify|polka|Router\()/;

export const ROUTE_RULES: readonly RouteRule[] = [
  {
    files: SCRIPT_FILES,
    pattern: pattern`(?:${RECEIVER}|\(\))\.(?:(?:${VERB})\(\s*${URL_PATH},|route\(\s*${URL_PATH}[,)])`,
    needs: new RegExp(
      String.raw`${SCRIPT_SERVER.source}|\bre[qs]\.|^[ \t]*(?:app|router|server)\.`,
      "m",
    ),
  },
  {
    files: SCRIPT_FILES,
    pattern: pattern`^[ \t]*@(?:${CAPITAL_VERB})(?=\()${ARGUMENT}`,
    needs: /@\w*Controller\(/,
  },
  {
    files: SCRIPT_FILES,
    pattern: pattern`^[ \t]+\w{1,60}: [\w.]{0,40}[pP]rocedure(?=\(|\s*\.[a-z]+[(<])`,
    needs: /[rR]outer\(\{|satisfies TRPCRouterRecord/,
    isProcedure: true,
  },
  {
    files: /\.proto$/,
    pattern: pattern`^[ \t]*rpc \w`,
    // Projects keep copies of these for their imports.
    needs: /^(?![^]*\bpackage (?:google|grpc)\.)/,
    isProcedure: true,
  },
  {
    files: /\.go$/,
    pattern: pattern`\.(?:${CAPITAL_VERB}|Any|Handle(?:Func)?)\((?<=${RECEIVER}${CALLS})\s*${URL_PATH},|\.(?:${VERB.toUpperCase()})\((?<=^[ \t]*[\w.]{1,60}${CALLS})\s*${ANY_PATH},`,
  },
  {
    files: /\.go$/,
    pattern: pattern`\.Route\((?:${ANY_PATH}|.{1,120}), func\(`,
    nests: "scope",
    url: UNKNOWN,
  },
  {
    files: /\.py$/,
    pattern: pattern`^[ \t]*@(?!mock\.|unittest\.)[\w.]{1,60}\.(?:${VERB}|route|api_route|websocket)\(\s*${URL_PATH}\s*[,)]`,
  },
  {
    files: /\.py$/,
    pattern: pattern`(?<![\w.])(?:(?:re_)?path|url)\(\s*${QUOTED_PATH},`,
    needs: /^urlpatterns\b/m,
  },
  {
    files: /\.py$/,
    pattern: pattern`^[ \t]*\w{1,60}\.register\(\s*${QUOTED_PATH},`,
    needs: /^(?=[^]*\brest_framework\b)[^]*Router\w*\(/,
  },
  {
    files: RAILS,
    pattern: pattern`^[ \t]*(?:${VERB}|match|resources?)[( ]${RAILS_NAME}|^[ \t]*root\b`,
    nests: "route",
  },
  { files: RAILS, pattern: pattern`^[ \t]*(?:namespace|scope)[( ]${RAILS_NAME}`, nests: "scope" },
  {
    files: RAILS,
    pattern: pattern`^[ \t]*(?:concern\b|[\w:]{1,80}Engine\.routes\.draw)`,
    nests: "scope",
    url: UNKNOWN,
  },
  {
    files: /(?<!routes(?:\/\w+)?)\.rb$/,
    pattern: pattern`^[ \t]*(?:${VERB})[( ]${URL_PATH}\)? do\b`,
  },
  {
    files: /\.php$/,
    pattern: pattern`^[ \t]*(?:Route::(?:${VERB}|view|(?:apiR|r)esource)\(\s*${QUOTED_PATH}|\$(?:app|group|router)->(?:${VERB})\(\s*${URL_PATH},)`,
  },
  {
    files: /\.php$/,
    pattern: pattern`^[ \t]*(?:Route::(?:[^;{]{0,200}->)?(?:prefix\(|group\(\[[^;{]{0,200}'prefix' +=> )|\$\w+->group\()${QUOTED_PATH}[^;{]{0,300}\{`,
    nests: "scope",
  },
  {
    // A docblock's `@Route` only gets its file read. It is counted once it is written as an attribute.
    files: /\.php$/,
    pattern: pattern`^(?:[ \t]+#\[|[ \t/*]+@)Route(?=\()${ARGUMENT}`,
    // Symfony loads no abstract class, and a subclass that overrides a method drops its route.
    needs: /^(?![^]*\nabstract class )/,
  },
  {
    files: JVM,
    pattern: pattern`^[ \t]+(?:@(?:${CAPITAL_VERB}|Request)Mapping\b${ARGUMENT}|${withOwnPath(String.raw`@(?:${CAPITAL_VERB.toUpperCase()})\b(?!\()`)})`,
    needs: CLASS,
  },
  { files: /\.kt$/, pattern: pattern`^[ \t]*(?:${VERB})\(${URL_PATH}\) ?\{` },
  {
    files: /\.kt$/,
    pattern: pattern`^[ \t]*(?:route\(${ANY_PATH}\) ?\{|(?:\w+ )?fun Route\.)`,
    nests: "scope",
    url: UNKNOWN,
  },
  {
    // A wrapper of `MapGet` may take the handler first. The route counts, though its path is not known.
    files: /\.cs$/,
    pattern: pattern`^[ \t]*${withOwnPath(String.raw`\[Http(?:${CAPITAL_VERB})\b${ARGUMENT}.*`)}|\.Map(?:${CAPITAL_VERB})\(\s*(?:(?=\w+(?:\)|, "))|${ANY_PATH},)`,
  },
  { files: /\.rs$/, pattern: pattern`\.route\(\s*${URL_PATH},|^[ \t]*#\[(?:${VERB})\(${URL_PATH}` },
  {
    files: /\.ex$/,
    pattern: pattern`^[ \t]*(?:${VERB}|live|forward|resources)[( ]${URL_PATH},`,
    needs: PHOENIX,
    nests: "route",
  },
  {
    files: /\.ex$/,
    pattern: pattern`^[ \t]*scope[( ](?:path: )?${URL_PATH}`,
    needs: PHOENIX,
    nests: "scope",
  },
];
