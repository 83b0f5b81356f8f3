import { redactName } from "../../../base/guard/redact.ts";
import { UNKNOWN } from "../../../code/languages/route-paths.ts";
import { MOUNT } from "../../../code/languages/routes.ts";
import { foldersAbove } from "../../places.ts";
import type { Listing } from "../../schema.ts";
import { byPlace, interfaceFolderOf, listingOf, subjectOf } from "../listing.ts";
import type { ServedRoute } from "./served.ts";

const PARAMETERS = /^(?:\/@?(?::\w+\??|\{[\w:]+\??\}|<[\w:]+>|\[\[?[a-z.][\w.]*\]\]?)(?=\/|$))+/;

/** Routes by the start of their paths, and remote procedures by their files. */
export function routesListing(routes: readonly ServedRoute[]): Listing {
  const named = routes.map(({ path, line, url }) => ({
    // The pieces of a path were redacted one by one, and may spell a token once they are joined.
    name: url === undefined ? subjectOf(path) : startOf(redactName(url)),
    path,
    line,
  }));
  const sites = new Set(routes.map(({ folder }) => folder));
  const folderFor = (path: string): string =>
    foldersAbove(path).findLast((folder) => sites.has(folder)) ?? interfaceFolderOf(path);
  return listingOf(byPlace(named, folderFor));
}

/** `/v1/feeds/{id}/icon` counts for `/v1/feeds`. A path that starts with parameters counts for those. */
function startOf(url: string): string | undefined {
  const segments = url.split("/").filter(Boolean);
  const known = segments.findIndex((segment) => !segment.includes(UNKNOWN));
  if (known < 0) return segments.length === 0 ? "/" : undefined;
  const start = known > 0 ? [UNKNOWN] : [""];
  for (const segment of segments.slice(known)) {
    const word = /^[\w.~-]*\w(?=\.?[{(]|[$*]?$)/.exec(segment)?.[0];
    const isMount = segment === "-" || MOUNT.test(segment);
    if (isMount || word !== undefined) start.push(word ?? segment);
    if (!isMount) break;
  }
  return start.length > 1 ? start.join("/") : PARAMETERS.exec(`/${segments.join("/")}`)?.[0];
}
