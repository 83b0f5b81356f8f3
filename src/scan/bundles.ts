import { withoutComments } from "../code/languages/comments.ts";
import { captures } from "../code/languages/manifests/data.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import type { Found } from "./entry-groups.ts";
import type { LocateStart } from "./locate-start.ts";
import { folderOf, isFixture, isProduct, nameOf, roleOfFolder } from "./places.ts";
import { readSources } from "./surface/read.ts";
import type { Source } from "./surface/source.ts";

/** The entry points that a page loads, or that a bundler is given. */

export const FOR_BROWSERS =
  /(?:^|\/)(?:frontend|assets|static|public|resources\/js)\/.*\.[cm]?[jt]sx?$/;

const SCRIPT_TAG = /<script\b[^<>]*\bsrc=["']([^"']+)["']/g;
const BUNDLER_SETTINGS =
  /^(?:(?:rollup|webpack|rspack|vite)\.(?:[\w.-]+\.)?config|esbuild(?:\.config)?)\.[cm]?[jt]s$/;
/** The value of an input setting: a list, a table or one expression. */
const INPUTS =
  /(?:\b(?:input|entry|entryPoints) ?[:=] ?|\.addEntry(?=\())(\[[^\]]{0,4000}|\{[^}]{0,4000}|[^,(}\n]{0,300}(?:\([^)\n]{0,300})?)/g;
const BUILDS_LIBRARY = /\b(?:lib: ?\{|library:|preserveModules:)/;
const QUOTED = /["']([^"'\n]+)["']/g;

export async function loadedByPages(snapshot: Snapshot, locate: LocateStart): Promise<Found[]> {
  const pages = await sourcesOf(
    snapshot,
    (path) => nameOf(path) === "index.html" && isProduct(path),
  );
  return pages.flatMap(({ path: page, text }) =>
    captures(text, SCRIPT_TAG)
      .flatMap((target) => locate({ as: "file", target }, folderOf(page)))
      .map((path): Found => ({ path, kind: "ui", why: `loaded by ${page}` })),
  );
}

export async function bundled(snapshot: Snapshot, locate: LocateStart): Promise<Found[]> {
  const settings = await sourcesOf(
    snapshot,
    (path) =>
      BUNDLER_SETTINGS.test(nameOf(path)) &&
      roleOfFolder(folderOf(path)) === "source" &&
      !isFixture(path),
  );
  return settings.flatMap(({ path: source, text, code }) =>
    captures(code, INPUTS)
      .flatMap((value) => captures(value, QUOTED))
      // A table's keys and a bundle's name are quoted too.
      .filter((target) => /[./]/.test(target))
      // A bundler may be run from the top, with its settings in a folder.
      .flatMap((target) =>
        [folderOf(source), "."]
          .flatMap((folder) => locate({ as: "file", target }, folder))
          .slice(0, 1),
      )
      .map((path, at): Found => ({
        path,
        isLesser: at > 0,
        kind: FOR_BROWSERS.test(path) ? "ui" : BUILDS_LIBRARY.test(text) ? "library" : "program",
        why: `bundled by ${source}`,
      })),
  );
}

function sourcesOf(snapshot: Snapshot, isWanted: (path: string) => boolean): Promise<Source[]> {
  const paths = snapshot.files.map(({ path }) => path).filter(isWanted);
  return readSources(snapshot, paths, withoutComments);
}
