import { groupBy } from "../../../base/lists.ts";
import { escaped } from "../../../base/text/matchers.ts";
import { withoutComments } from "../../../code/languages/comments.ts";
import { type Declaring, pattern } from "../../../code/languages/declaring.ts";
import { routeOfFile } from "../../../code/languages/routes.ts";
import type { Snapshot } from "../../../code/repo/snapshot.ts";
import { folderOf, foldersAbove } from "../../places.ts";
import { pathsMatching, readSources } from "../read.ts";
import type { ServedRoute } from "./served.ts";

/** A folder whose files are pages. */
interface Site {
  folder: string;
  /** The end of a page's path that is no part of its URL. */
  ending: RegExp;
  except?: RegExp;
}

interface ServedFiles {
  pages: ServedRoute[];
  /** Their routes are counted by their code. */
  handlers: string[];
}

interface Framework {
  /** Other projects have such folders too, so they count only beside one of these files. */
  marks: Declaring[];
  /** Is given the code of the marks, and the application's paths from its root on. */
  sitesOf: (settings: string, paths: readonly string[]) => Site[];
}

const MANIFEST = /(?:^|\/)package\.json$/;
const FRAMEWORKS: readonly Framework[] = [
  {
    marks: [
      { files: /(?:^|\/)next\.config\.\w+$/, pattern: pattern`\S` },
      { files: MANIFEST, pattern: pattern`"next":` },
    ],
    sitesOf: nextSites,
  },
  {
    marks: [
      { files: /(?:^|\/)svelte\.config\.\w+$/, pattern: pattern`\S` },
      { files: MANIFEST, pattern: pattern`"@sveltejs/kit":` },
    ],
    sitesOf: () => [{ folder: "src/routes", ending: /\/\+page(?:@[^/]{0,80})?\.svelte$/ }],
  },
];
const EXTENSIONS = /\bpageExtensions ?[:=]\s*\[((?:\s*["'][\w.]+["'],?){1,20})\s*\](?!\s*\.)/;
const GROUP = /\/\([^/]*\)(?=\/|$)/g;

/** The files that Next.js and SvelteKit serve at their own paths. */
export async function servedFiles(
  snapshot: Snapshot,
  isOwn: (path: string) => boolean,
): Promise<ServedFiles> {
  const ofFrameworks = FRAMEWORKS.map(async ({ marks, sitesOf }) => {
    // Only the root must be the project's own. Below it, `demo` or `test` is part of a URL.
    const marked = (await pathsMatching(snapshot, marks, isOwn)).flat();
    if (marked.length === 0) return [];
    const sources = await readSources(snapshot, marked, withoutComments);
    const roots = groupBy(sources, ({ path }) => folderOf(path));
    const files = groupBy(snapshot.files, ({ path }) =>
      foldersAbove(path).find((folder) => roots.has(folder)),
    );
    return [...roots].flatMap(([root, settings]) => {
      const start = root === "." ? "" : `${root}/`;
      const paths = (files.get(root) ?? []).map(({ path }) => path.slice(start.length));
      const sites = sitesOf(settings.map(({ code }) => code).join("\n"), paths);
      return sites.map((site) => servedIn(site, start, paths));
    });
  });
  const sites = (await Promise.all(ofFrameworks)).flat();
  return {
    pages: sites.flatMap(({ pages }) => pages),
    handlers: sites.flatMap(({ handlers }) => handlers),
  };
}

function servedIn(site: Site, start: string, paths: string[]): ServedFiles {
  const folder = start + site.folder;
  const inside = paths
    .filter((path) => path.startsWith(`${site.folder}/`))
    .map((path) => path.slice(site.folder.length))
    .filter((rest) => !site.except?.test(rest));
  const isHandler = (rest: string): boolean => routeOfFile(site.folder + rest) !== undefined;
  const urlOf = (rest: string): string => rest.replace(site.ending, "").replaceAll(GROUP, "");
  return {
    pages: inside
      .filter((rest) => site.ending.test(rest) && !isHandler(rest))
      .map((rest) => ({ path: folder + rest, line: 1, url: urlOf(rest), folder })),
    handlers: inside.filter(isHandler).map((rest) => folder + rest),
  };
}

function nextSites(settings: string, paths: readonly string[]): Site[] {
  // Next.js looks in `src/` only if the root has neither folder.
  const above = paths.some((path) => /^(?:app|pages)\/.*\.[jt]sx?$/.test(path)) ? "" : "src/";
  const listed = EXTENSIONS.exec(settings)?.[1]?.match(/[\w.]+/g);
  const extension = String.raw`\.(?:${listed?.map(escaped).join("|") ?? "[jt]sx?|mdx"})$`;
  const app = {
    folder: `${above}app`,
    ending: new RegExp(`/page${extension}`),
    // A `_name` is private, and an `@slot` or a `(.)name` only shows within another page.
    except: /\/[_@]|\/\(\.{1,3}\)/,
  };
  const pages = {
    folder: `${above}pages`,
    ending: new RegExp(`(?:/index)?${extension}`),
    // No folder is private here. Nextra keeps a menu in `_meta`.
    except: /\/_(?:_|(?:app|document|error|meta|middleware)[./])|\.(?:test|spec|stories|d)\.\w+$/,
  };
  // Where the extensions are computed, a page can't be told from a component beside it.
  return !listed && /\bpageExtensions\b/.test(settings) ? [app] : [app, pages];
}
