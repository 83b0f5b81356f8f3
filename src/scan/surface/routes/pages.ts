import { pattern } from "../../../code/languages/declaring.ts";
import type { Snapshot } from "../../../code/repo/snapshot.ts";
import { folderOf, foldersAbove } from "../../places.ts";
import { pathsMatching } from "../read.ts";
import type { ServedRoute } from "./served.ts";

/** Other projects have `app/` and `pages/` too, so a page counts only beside one of these. */
const APPLICATIONS = [
  { files: /(?:^|\/)(?:next|svelte)\.config\.\w+$/, pattern: pattern`\S` },
  { files: /(?:^|\/)package\.json$/, pattern: pattern`"(?:next|@sveltejs/kit)":` },
];
const ROUTES = /^(?:src\/)?(?:app|pages|routes)(?=\/)/;
/** The end of a page's path that is no part of its URL, by the folder that it lies in. */
const ENDINGS: Record<string, RegExp> = {
  app: /\/page\.(?:[jt]sx?|mdx)$/,
  pages: /(?:\/index)?\.(?:[jt]sx|js|mdx)$/,
  routes: /\/\+page(?:@[^/]{0,80})?\.svelte$/,
};
/** Next.js serves nothing under a `_name`, and an `@slot` or a `(.)name` only shows within another page. */
const NO_PAGE = /^\/api\/|\/[_@]|\/\(\.{1,3}\)/;
const GROUP = /\/\([^/]*\)(?=\/|$)/g;

/** The pages that Next.js and SvelteKit serve at the paths of their files. */
export async function pagesOf(
  snapshot: Snapshot,
  isOwn: (path: string) => boolean,
): Promise<ServedRoute[]> {
  const roots = new Set((await pathsMatching(snapshot, APPLICATIONS, isOwn)).flat().map(folderOf));
  if (roots.size === 0) return [];
  return snapshot.files.flatMap(({ path }) => {
    const root = foldersAbove(path).find((folder) => roots.has(folder));
    const inside = root === "." ? path : path.slice((root ?? path).length + 1);
    const top = ROUTES.exec(inside)?.[0] ?? "";
    const [rest, ending] = [inside.slice(top.length), ENDINGS[top.replace("src/", "")]];
    if (!ending?.test(rest) || NO_PAGE.test(rest) || !isOwn(path)) return [];
    const url = rest.replace(ending, "").replaceAll(GROUP, "");
    return { path, line: 1, url, folder: path.slice(0, -rest.length) };
  });
}
