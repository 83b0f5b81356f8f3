import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { readGitConfig, withoutFilters } from "./git-config.ts";
import { type Git, runGit, tryGit } from "./git.ts";
import { type ListedFile, splitRecords } from "./listing/listing.ts";
import { RAW } from "./raw.ts";
import type { Snapshot } from "./snapshot.ts";

/** Keeps a command line under the limit of Windows. */
const PATHS_PER_CALL = 100;
/** Above this, hashing a file that we don't even read would hold up every check. */
const MAX_HASHED_BYTES = 32 * 1024 * 1024;

/** Under `text=auto` or `core.autocrlf`, git leaves alone a file that has CRLF in its index. */
const KEEPS_ITS_CRLF = /^i\/(?:crlf|mixed) +\S+ +attr\/(?:text=auto[^\t]*| *)\t(.*)$/s;

/** The blob id that each file on disk would get if it were committed now. Nothing is written. */
export async function futureBlobIds(
  snapshot: Snapshot,
  files: readonly ListedFile[],
): Promise<Map<string, string>> {
  const { listing, git } = snapshot[RAW];
  const algorithm = snapshot.commit?.length === 64 ? "sha256" : "sha1";
  const ids = new Map<string, string>();
  const forGit: string[] = [];

  for await (const [{ path }, content] of listing.load(files)) {
    const header = `blob ${content.length}\0`;
    ids.set(path, createHash(algorithm).update(header).update(content).digest("hex"));
    const needsGit =
      typeof content === "string"
        ? content === "too_large" && isSmallEnough(join(snapshot.root, path))
        : mayBeConverted(content);
    if (needsGit) forGit.push(path);
  }
  if (snapshot.kind !== "work_tree" || forGit.length === 0) return ids;

  const safeGit = await withoutFilters(git, await readGitConfig(git));
  for (let from = 0; from < forGit.length; from += PATHS_PER_CALL) {
    for (const [path, id] of await hashedByGit(safeGit, forGit.slice(from, from + PATHS_PER_CALL)))
      ids.set(path, id);
  }
  return ids;
}

/** Git may change line ends, the `working-tree-encoding` and `$Id$` keywords as it stores a file. */
function mayBeConverted(bytes: Buffer): boolean {
  return bytes.includes("\r") || bytes.includes(0) || bytes.includes("$Id:") || !isUtf8(bytes);
}

function isSmallEnough(file: string): boolean {
  return (lstatSync(file, { throwIfNoEntry: false })?.size ?? Infinity) <= MAX_HASHED_BYTES;
}

async function hashedByGit(git: Git, paths: string[]): Promise<[path: string, id: string][]> {
  const [hashed, lineEnds] = await Promise.all([
    tryGit(git, ["hash-object", "--", ...paths]),
    runGit(git, ["ls-files", "-z", "--eol", "--", ...paths.map((path) => `:(literal)${path}`)]),
  ]);
  // Git fails if a file has just been deleted. Hashing the raw bytes instead costs at most a repeated check.
  if (!hashed.ok) return [];

  const ids = hashed.stdout.toString().split("\n");
  // `hash-object` does not look at the index, so it would convert these.
  const kept = new Set(splitRecords(lineEnds).map((record) => KEEPS_ITS_CRLF.exec(record)?.[1]));
  return paths.flatMap((path, at) => (kept.has(path) ? [] : [[path, ids[at]!]]));
}
