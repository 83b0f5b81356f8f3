import { basename, dirname } from "node:path/posix";
import { type Access, createGuard } from "../access.ts";
import type { Visibility } from "./visibility.ts";

/** A run of text that could be a path, less a full stop after it. */
export const PATH_LIKE = /[\p{L}\p{M}\p{N}_.@~$+/\\-]*[\p{L}\p{M}\p{N}_/\\]/gu;
const HAS_EXTENSION = /[^/]\.\w+$/;

export interface HiddenPaths {
  /** Whether a path, as it is written in prose, names something hidden. */
  isHidden: (written: string) => boolean;
  /** Hidden files with spaces or brackets in their paths, which `PATH_LIKE` would cut up. */
  unusual: string[];
}

/**
 * `cited` are hidden files that were once read. Otherwise a name that any project may have, such
 * as `.env.example`, gives nothing away, and `process.env` or `secrets/tokens` is no file at all.
 */
export function hiddenPaths(
  { files = [], unread = [] }: Visibility,
  accessTo: (path: string) => Access,
  cited: readonly string[],
): HiddenPaths {
  const hides = (path: string): boolean => accessTo(path) === "never_read";
  const byDefault = createGuard({ hide: [], allow: [] });
  function isTelling(path: string): boolean {
    if (!hides(path) || byDefault(path) !== "never_read") return hides(path);
    const sibling = `${dirname(path)}/file`;
    return hides(sibling) && (byDefault(sibling) !== "never_read" || HAS_EXTENSION.test(path));
  }

  const known = [...cited, ...unread.map(({ path }) => path).filter(isTelling)];
  const knownNames = new Set(known.map((path) => basename(path)));

  function isEndOfKnown(path: string): boolean {
    const endsSo = (other: string): boolean => `/${other}`.endsWith(`/${path}`);
    return (
      knownNames.has(basename(path)) &&
      known.some(endsSo) &&
      !files.some((file) => endsSo(file.path))
    );
  }

  function isHidden(written: string): boolean {
    const path = written.replaceAll("\\", "/").replace(/^\.\//, "");
    if (!/[./]/.test(path)) return false;
    if (isEndOfKnown(path)) return true;
    // Rules that hide all but a few folders would match any word with a dot in it.
    if (!path.includes("/")) return isTelling(path) && !hides("any.word");
    if (!/^(?:\/|\.\.\/|~\/)/.test(path)) return isTelling(path) || isTelling(`${path}/`);
    // Where the repository begins in such a path is unknown. One with no extension is a route.
    const parts = path.split("/").filter((part) => !["", "..", "~"].includes(part));
    return HAS_EXTENSION.test(path) && parts.some((_, at) => isHidden(parts.slice(at).join("/")));
  }

  return {
    isHidden,
    unusual: known.filter((path) => /[./]/.test(path) && path.match(PATH_LIKE)?.[0] !== path),
  };
}
