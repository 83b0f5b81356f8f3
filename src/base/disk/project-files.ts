import { existsSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { badInput } from "../errors.ts";
import { encodeLike } from "../text/encode-like.ts";
import { IN_USERS_FOLDER } from "./claims.ts";
import { isLink } from "./links.ts";
import { withLockFile } from "./lock.ts";
import { namesIn } from "./names-in.ts";
import { isInside } from "./paths.ts";
import { MAX_HANDED_IN_BYTES, OVER_THE_LIMIT, readSmallFile } from "./read-bounded.ts";
import { type FileToWrite, writeTogether } from "./write-atomically.ts";

/** A user's own files under one folder, which we add to. Paths are relative, with `/`. */
export interface ProjectFiles {
  /** With its own line ends, and no byte order mark. */
  read: (path: string) => string | undefined;
  list: (folder: string) => string[];
  /** The whole path with links followed, so two paths to one file give the same. */
  locate: (path: string) => string;
  /**
   * Writes the files that `decide` finds due, all or none, keeping each one's encoding and
   * permissions. No other command writes in between. `decide` may be called twice.
   */
  update: <Decision extends { due: readonly TextFile[] }>(
    decide: () => Decision,
    signal?: AbortSignal,
  ) => Promise<Decision>;
}

interface TextFile {
  path: string;
  text: string;
}

/** Paths start at `within`, a folder of `root`. */
export function projectFiles(root: string, within = "."): ProjectFiles {
  /** A repository can commit a symbolic link, which must not lead us outside it. */
  function locate(path: string): string {
    const real = resolved(join(root, within, path));
    if (!isInside(resolved(root), real))
      throw unusable(path, "is reached by a link that leads out of the folder");
    return real;
  }

  function bytesOf(path: string): Buffer | undefined {
    const file = locate(path);
    if (!existsSync(file)) return undefined;
    if (!statSync(file).isFile()) throw unusable(path, "is not a file");
    if (statSync(file).size > MAX_HANDED_IN_BYTES) throw unusable(path, `is ${OVER_THE_LIMIT}`);
    return readSmallFile(file);
  }

  function asSaved({ path, text }: TextFile): FileToWrite {
    const file = locate(path);
    const before = bytesOf(path);
    if (!before) return { file, content: text };
    const content = encodeLike(before, text);
    if (!content) throw unusable(path, "is not in UTF-8, which this change needs");
    return { file, content, mode: statSync(file).mode };
  }

  function write(files: readonly TextFile[]): void {
    const saved = files.map(asSaved);
    for (const [at, { file }] of saved.entries()) {
      const first = saved.findIndex((other) => other.file === file);
      if (first < at) throw unusable(files[at]!.path, `is ${files[first]!.path}, through a link`);
    }
    writeTogether(saved, { shared: true });
  }

  return {
    locate,
    list: (folder) => namesIn(locate(folder)),
    read(path) {
      const bytes = bytesOf(path);
      return bytes && legacyHookDecode(bytes);
    },
    async update(decide, signal) {
      // With nothing to write, or with bad input, the folder is not touched at all.
      const unlocked = decide();
      if (unlocked.due.length === 0) return unlocked;
      // The lock lies beside the files, as two commands need not share a GROUNDPLAN_HOME.
      const folder = locate(".");
      mkdirSync(folder, { recursive: true });
      return withLockFile(
        folder,
        () => signal?.throwIfAborted(),
        async () => {
          const decision = decide();
          write(decision.due);
          return decision;
        },
        { purpose: IN_USERS_FOLDER },
      );
    },
  };
}

/** Follows links as far as the path exists. Another command may make the rest of it meanwhile. */
function resolved(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync.native(path);
  const parent = resolved(dirname(path));
  if (existsSync(parent) && !statSync(parent).isDirectory())
    throw unusable(parent, "is not a folder");
  const real = join(parent, basename(path));
  if (isLink(real)) throw unusable(path, "is a link to nothing");
  return real;
}

function unusable(path: string, why: string): Error {
  return badInput("file_unusable", `${path} ${why}.`, "Move it aside, and run this again.");
}
