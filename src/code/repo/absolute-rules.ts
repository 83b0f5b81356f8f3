import { existsSync, realpathSync, statSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import { readSmallFile } from "../../base/disk/read-bounded.ts";
import type { AccessRules } from "../../base/guard/access.ts";
import { matching } from "../../base/guard/path-patterns.ts";
import { mayBeAbsolute, patternsMeant, splitSign } from "../../base/guard/pattern-spelling.ts";

/** Adds, after each absolute path in the rules, the pattern that it is inside the folder `root`. */
export function rulesAt(root: string, { hide, allow }: AccessRules): AccessRules {
  const withRelative = (written: string): string[] => [
    written,
    ...patternsMeant(written).flatMap((pattern) => {
      const [sign, path] = splitSign(pattern);
      if (!mayBeAbsolute(path)) return [];
      const relative = checkoutsOf(root).flatMap((checkout) =>
        [path, withLinksResolved(path)].flatMap((each) => within(checkout, each) ?? []),
      );
      return [...new Set(relative)].map((each) => sign + each);
    }),
  ];
  return { hide: hide.flatMap(withRelative), allow: allow.flatMap(withRelative) };
}

/** What is hidden in the main checkout is hidden in its linked work trees too. */
function checkoutsOf(root: string): string[] {
  const file = join(root, ".git");
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return [root];
  const main = /^gitdir: (.+)\/\.git\/worktrees\//.exec(readSmallFile(file).toString())?.[1];
  return main === undefined ? [root] : [root, resolve(root, main)];
}

/** A root is a real path, while a user may reach it by a link, as with `/tmp` on macOS. */
function withLinksResolved(path: string): string {
  const parent = posix.dirname(path);
  if (parent === path || parent === ".") return path;
  const real = existsSync(path)
    ? realpathSync.native(path).replaceAll("\\", "/")
    : posix.join(withLinksResolved(parent), posix.basename(path));
  return path.endsWith("/") ? `${real}/` : real;
}

function within(root: string, absolute: string): string | undefined {
  const folders = root.split(/[/\\]/).filter(Boolean);
  const parts = absolute.split("/").filter(Boolean);
  const from = (at: number): string =>
    `/${parts.slice(at).join("/")}${absolute.endsWith("/") ? "/" : ""}`;

  // `/app` and `/app/*` mean a repository's own folder, even where it is checked out at `/app`.
  if (parts.filter((part) => !part.includes("*")).length < 2) return undefined;
  for (const [at, folder] of folders.entries()) {
    const part = parts[at];
    if (part === undefined) break;
    if (part === "**") return at > 0 ? from(at) : undefined;
    if (part !== folder && !matching([part])(folder)) return undefined;
  }
  return parts.length > folders.length ? from(folders.length) : "*";
}
