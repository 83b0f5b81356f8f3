import { isStamp } from "../listing/disk-files.ts";
import type { ListedFile } from "../listing/listing.ts";
import { RAW } from "../raw.ts";
import type { Snapshot } from "../snapshot.ts";
import { isHidden, type Unread, type UnreadReason } from "../unread.ts";
import { type Candidate, pairRenames } from "./renames.ts";

export interface Change {
  path: string;
  how: "added" | "changed" | "removed" | "renamed";
  /** The earlier path of a renamed file. */
  from?: string;
}

export interface Changes {
  /** In order of path. */
  files: Change[];
  /** Those of never-read files. No result may name them. */
  hidden: Change[];
  /** False for a path in a submodule that is not checked out, another folder, and the like. */
  isCompared: (path: string) => boolean;
}

/** Files under these entries were not listed, so they can't be reported as added or removed. */
const NOT_LISTED = new Set<UnreadReason>([
  "not_fetched",
  "not_checked_out",
  "submodule",
  "nested_repository",
  "output_folder",
  "unreadable",
]);

/**
 * How two snapshots differ, whether or not they share any history. With no `before`, all is new.
 * `git diff` would miss untracked files, and run the repository's own filters.
 */
export async function changesBetween(
  before: Snapshot | undefined,
  after: Snapshot,
): Promise<Changes> {
  const [was, is] = [before ? filesOf(before) : new Map<string, ListedFile>(), filesOf(after)];
  const unlisted = [...(before?.unread ?? []), ...after.unread]
    .filter(({ reason }) => NOT_LISTED.has(reason))
    .map(({ path }) => path);
  const wasListed = listedTest(new Set(unlisted));

  const added = [...is.keys()].filter((path) => !was.has(path) && wasListed(path));
  const removed = [...was.keys()].filter((path) => !is.has(path) && wasListed(path));
  const pairs = [...is.values()].flatMap((file) => {
    const old = was.get(file.path);
    return old && old.version !== file.version ? [[old, file] as const] : [];
  });
  const changed = before ? await differing(pairs, before, after) : [];

  const [oldTexts, texts] = await Promise.all([
    before?.read(removed),
    after.read([...added, ...changed]),
  ]);
  const gone = removed.map((path) => ({ ...was.get(path)!, text: oldTexts?.get(path) }));
  const come = added.map((path) => ({ ...is.get(path)!, text: texts.get(path) }));
  const goneHidden = gone.filter(({ text }) => isHiddenText(text));
  const renames = pairRenames(gone, come);
  if (before && goneHidden.length > 0) {
    const [old, now] = [await unguarded(before, goneHidden), await unguarded(after, come)];
    for (const [to, from] of pairRenames(old, now)) renames.set(to, from);
  }
  const moved = new Set(renames.values());
  const all: Change[] = [
    ...added.map((path): Change => {
      const from = renames.get(path);
      return from === undefined ? { path, how: "added" } : { path, how: "renamed", from };
    }),
    ...changed.map((path): Change => ({ path, how: "changed" })),
    ...removed.filter((path) => !moved.has(path)).map((path): Change => ({ path, how: "removed" })),
  ];

  // A never-read file is as secret under a new name as it was under its old one.
  const isNamed = ({ path, from = path }: Change): boolean =>
    !isHiddenText(texts.get(path)) && !isHiddenText(oldTexts?.get(from));
  return {
    files: all.filter(isNamed).toSorted((a, b) => (a.path < b.path ? -1 : 1)),
    hidden: all.filter((change) => !isNamed(change)),
    isCompared: (path) =>
      wasListed(path) && (after.folder === null || path.startsWith(`${after.folder}/`)),
  };
}

function isHiddenText(text: string | Unread | undefined): boolean {
  return typeof text === "object" && isHidden(text);
}

/** Reads files without the guard, only to detect that a never-read file was renamed. The text is never returned. */
async function unguarded(snapshot: Snapshot, files: ListedFile[]): Promise<Candidate[]> {
  const loaded: Candidate[] = [];
  const openable = files.filter(({ version }) => version !== "");
  for await (const [file, bytes] of snapshot[RAW].listing.load(openable))
    if (typeof bytes !== "string") loaded.push({ ...file, text: bytes.toString("latin1") });
  return loaded;
}

/** Files that are not read, such as images and SQL, change too. A link has no version. */
function filesOf(snapshot: Snapshot): Map<string, ListedFile> {
  const listed = new Map(snapshot[RAW].listing.files.map((file) => [file.path, file]));
  return new Map(
    [...snapshot.files, ...snapshot.unread].map(({ path }) => [
      path,
      listed.get(path) ?? { path, version: "" },
    ]),
  );
}

function listedTest(unlisted: ReadonlySet<string>): (path: string) => boolean {
  return function wasListed(path): boolean {
    const slash = path.lastIndexOf("/");
    return !unlisted.has(path) && (slash < 0 || wasListed(path.slice(0, slash)));
  };
}

/**
 * Compares blob ids where both sides have one. A file on disk needs its content compared, since only its time
 * or line ends may differ.
 */
async function differing(
  pairs: (readonly [ListedFile, ListedFile])[],
  before: Snapshot,
  after: Snapshot,
): Promise<string[]> {
  const unsure = pairs.filter(
    ([old, file]) => isStamp(file.version) && old.version !== "" && !after.hides(file.path),
  );
  const earlier = new Map<string, string>();
  for await (const [{ path }, bytes] of before[RAW].listing.load(unsure.map(([old]) => old)))
    if (typeof bytes !== "string") earlier.set(path, withPlainEnds(bytes));

  const same = new Set<string>();
  for await (const [{ path }, bytes] of after[RAW].listing.load(unsure.map(([, file]) => file)))
    if (typeof bytes !== "string" && earlier.get(path) === withPlainEnds(bytes)) same.add(path);
  // An edited file that is too large to open has no version, but git has seen it differ.
  const edited = new Set(after[RAW].listing.changed);
  const isKnown = ({ path, version }: ListedFile): boolean => version !== "" || edited.has(path);
  return pairs
    .filter(([old, file]) => old.version !== "" && isKnown(file) && !same.has(file.path))
    .map(([{ path }]) => path);
}

function withPlainEnds(bytes: Buffer): string {
  return bytes.toString("latin1").replaceAll("\r\n", "\n");
}
