import { groupBy, interleave, ranked } from "../base/lists.ts";
import type { Manifest } from "../code/languages/manifests/declared.ts";
import { roleOf } from "../code/repo/role.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { README } from "./about.ts";
import { AMBIENT } from "./ambient.ts";
import { cap } from "./cap.ts";
import type { Graph } from "./graph.ts";
import { placeholdersOf } from "./placeholders.ts";
import { isProduct, nameOf } from "./places.ts";
import type { Block } from "./schema.ts";

const MAX = { variables: 300, readers: 3, guides: 60 };
const SAMPLE = /^\.?env\.(?:example|sample|template|dist)$|\.env\.example$/;
const ABOUT_SETUP = /config|\benv|setting|install|setup|deploy|hosting|docker/i;
const PAGE = /\.(?:mdx?|rst|adoc)$/;
/** A plain word, such as HTTPS in a sentence, is none. */
const SETTING = /\b(?:[A-Za-z\d]+_\w+|\w+(?=[=:`}]))/g;
const SERVICE = /^(?= {2}[\w-]+:$)/m;
const STOCK_IMAGE = /^ +image: ["']?(\w+)(?![\w./-])/m;
const FOR_DEVELOPMENT = /[/_-]dev(?:elopment)?[./]/;
const FOR_TESTS = /(?:^|_)TESTS?(?:_|$)/;
/** In Rack and WSGI, `env` is the request, and these are its fields. */
const REQUEST_FIELD =
  /^(?:REQUEST_(?:METHOD|URI|PATH)|PATH_INFO|SCRIPT_NAME|QUERY_STRING|REMOTE_(?:ADDR|USER)|CONTENT_(?:TYPE|LENGTH)|HTTP_(?:HOST|COOKIE|REFERER|ORIGIN|USER_AGENT|AUTHORIZATION|ACCEPT\w*|(?:X|SEC|IF)_\w+))$/;
const HAS_REQUEST_ENV = /^(?:Ruby|Python)$/;

/**
 * Environment variables, first those that the README, a sample or a deployment sets, then those that
 * the docs on setting up name, then the most read. Among equals the families (`SMTP_…`) take turns, so
 * that a cut leaves one of each.
 */
export async function variablesOf(
  snapshot: Snapshot,
  graph: Graph,
  manifests: readonly Manifest[],
): Promise<Block<"env_vars">> {
  const paths = snapshot.files.map(({ path }) => path);
  const inGuides = await mentionsIn(snapshot, [
    ...paths.filter((path) => README.test(path) || SAMPLE.test(nameOf(path))),
    ...manifests.flatMap(({ path, pipeline }) => (pipeline?.kind === "deployment" ? path : [])),
  ]);
  const inDocs = await mentionsIn(
    snapshot,
    paths.filter((path) => ABOUT_SETUP.test(path) && PAGE.test(path) && roleOf(path) === "docs"),
  );

  const inCode = [...graph.files.values()].flatMap(({ path, language, envVars }) =>
    envVars
      .filter((name) => !(HAS_REQUEST_ENV.test(language) && REQUEST_FIELD.test(name)))
      .map((name) => ({ name, path })),
  );
  const inSettings = await placeholdersOf(snapshot);
  const product = new Set([
    ...graph.product,
    ...inSettings
      .map(({ path }) => path)
      .filter((path) => isProduct(path) && !FOR_DEVELOPMENT.test(path)),
  ]);
  const reads = ranked([...inCode, ...inSettings], ({ path }) => product.has(path));
  const variables = Array.from(
    groupBy(reads, ({ name }) => name),
    ([name, readers]) => ({ name, readers: readers.map(({ path }) => path) }),
  );
  const families = groupBy(variables, ({ name }) => name.split("_")[0]);
  const inTurn = interleave(
    ranked(families.values(), ({ length }) => length).map((family) =>
      ranked(family, ({ name }) => -name.length),
    ),
  );
  // Being left out of the docs says something of a variable only where they name most.
  const isDocumented =
    variables.filter(({ name }) => inDocs(name) > 0).length > variables.length / 2;
  const best = ranked(
    inTurn,
    ({ name, readers }) => product.has(readers[0]!) && !AMBIENT.test(name),
    ({ name }) => !FOR_TESTS.test(name),
    ({ name }) => inGuides(name),
    ({ name }) => (isDocumented ? inDocs(name) : 0),
    ({ readers }) => readers.filter((path) => product.has(path)).length,
  );
  const computing = ranked(
    [...graph.product].map((path) => graph.files.get(path)!).filter((file) => file.computesEnvVars),
    ({ envVars }) => envVars.length,
  ).map(({ path }) => path);
  return {
    ...cap(
      best.map(({ name, readers }) => ({ name, files: cap(readers, MAX.readers) })),
      MAX.variables,
    ),
    ...(computing.length > 0 && { computed_in: cap(computing, MAX.readers) }),
  };
}

/** Counts the files that name a variable. */
async function mentionsIn(snapshot: Snapshot, paths: string[]): Promise<(name: string) => number> {
  const texts = await snapshot.read(paths.slice(0, MAX.guides));
  const named = [...texts.values()].map(
    (text) => new Set(typeof text === "string" ? text.split(SERVICE).flatMap(settingsIn) : []),
  );
  return (name) => named.filter((words) => words.has(name)).length;
}

/** A Compose service that runs the `mysql` image is given `MYSQL_…` for that image, not for the project. */
function settingsIn(part: string): string[] {
  const image = /^ +build:/m.test(part) ? undefined : STOCK_IMAGE.exec(part)?.[1]?.toUpperCase();
  return (part.match(SETTING) ?? []).filter((name) => name.split("_")[0] !== image);
}
