import { SCRIPT_FILES } from "../../../code/languages/declaring.ts";
import { SCRIPT_SERVER } from "../../../code/languages/route-rules.ts";
import { type Route, routesIn } from "../../../code/languages/routes.ts";
import { endOfCall, perFile, type Source, statementAt } from "../source.ts";
import { withDocblockRoutes } from "./docblocks.ts";

const USES_ANSWER = /^\)\s*\.(?:then|catch|finally|subscribe|pipe)\(/;
const ON_ROUTER = /^[^(]*(?:app|server|route[rs]?)\b/i;

const isServer = perFile(({ code }) => SCRIPT_SERVER.test(code));

/** The routes of a file, without the requests that it sends. */
export const routesOf = perFile((file) =>
  routesIn(file.path, withDocblockRoutes(file)).filter((route) => !isRequest(file, route)),
);

/** In JavaScript, `api.post("/users", body)` may send a request, or register a route. */
function isRequest(file: Source, { line, offset, url, isOfFile }: Route): boolean {
  const { path, code, lines } = file;
  if (!SCRIPT_FILES.test(path) || isOfFile || url === undefined) return false;
  const head = lines[statementAt(file, line - 1)]!;
  if (/^\s*@/.test(head)) return false;
  const end = endOfCall(code, code.lastIndexOf("(", offset));
  if (/^[^(]*\bawait\b/.test(head) || USES_ANSWER.test(code.slice(end))) return true;
  const hasHandler = /=>|\bfunction\b/.test(code.slice(offset, end));
  return !hasHandler && !ON_ROUTER.test(head) && !isServer(file);
}
