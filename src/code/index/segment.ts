import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { type Role, ROLES } from "../repo/role.ts";
import type { UnreadReason } from "../repo/unread.ts";
import { bytesOf, DamagedCache, pack, packStrings, unpack, unpackStrings } from "./packed.ts";
import { lookUp, type PostingsBuilder, type ReadWords } from "./postings.ts";

/**
 * A segment is the index of some versions of some files. It is written once and never changed:
 * when a file changes, its new version goes into a new segment, and the old one is passed over.
 */
export interface Segment extends SegmentColumns<Uint32Array> {
  postings: (term: number) => Uint32Array;
  close: () => void;
}

export interface SegmentColumns<Numbers> {
  // One for each file:
  paths: string[];
  versions: string[];
  pathHashes: Numbers;
  kinds: Numbers;
  definitionCounts: Numbers;
  firstChunks: Numbers;
  // One for each chunk:
  lastLines: Numbers;
  wordCounts: Numbers;
}

/** Skip reasons that depend only on a file's content, and so can be cached with its version. */
const LASTING_REASONS = ["never_read", "binary", "too_large", "lfs_pointer"] as const;
const KINDS: readonly (Role | UnreadReason)[] = [...ROLES, ...LASTING_REASONS];

export function isLasting(reason: UnreadReason): boolean {
  return KINDS.includes(reason);
}

/** A file's role, or why it was not read. The low bits say what was lost in reading it. */
export function encodeKind(kind: Role | UnreadReason, { cut = false, lossy = false } = {}): number {
  return (KINDS.indexOf(kind) << 2) | (Number(lossy) << 1) | Number(cut);
}

export function roleIn(kind: number): Role | undefined {
  return ROLES[kind >> 2];
}

export function reasonIn(kind: number): UnreadReason {
  return LASTING_REASONS[(kind >> 2) - ROLES.length]!;
}

export function isCut(kind: number): boolean {
  return (kind & 1) === 1;
}

export function isLossyKind(kind: number): boolean {
  return (kind & 2) === 2;
}

export function packSegment(
  columns: SegmentColumns<number[]>,
  { bucketBits, table }: ReturnType<PostingsBuilder["finish"]>,
): Uint32Array {
  const head = pack([
    [bucketBits, table.length],
    packStrings(columns.paths),
    packStrings(columns.versions),
    columns.pathHashes,
    columns.kinds,
    columns.definitionCounts,
    [...columns.firstChunks, columns.lastLines.length],
    columns.lastLines,
    columns.wordCounts,
  ]);
  const words = new Uint32Array(head.length + table.length);
  words.set(head);
  words.set(table, head.length);
  return words;
}

export function segmentInMemory(words: Uint32Array): Segment {
  return unpackSegment(
    (from, count) => words.subarray(from, from + count),
    words.length,
    () => {},
  );
}

/** Holds the file open, so that another process may replace or delete it meanwhile. */
export function openSegment(file: string): Segment {
  const descriptor = openSync(file, "r");
  try {
    const length = fstatSync(descriptor).size / 4;
    const read: ReadWords = (from, count) => {
      if (count < 1 || from + count > length) throw new DamagedCache();
      const words = new Uint32Array(count);
      readSync(descriptor, bytesOf(words), 0, count * 4, from * 4);
      return words;
    };
    return unpackSegment(read, length, () => closeSync(descriptor));
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
}

function unpackSegment(read: ReadWords, length: number, close: () => void): Segment {
  const headLength = read(1, 1)[0]!;
  const next = unpack(read(0, headLength));
  const [bucketBits = 0, tableLength = 0] = next();
  if (headLength + tableLength !== length) throw new DamagedCache();

  const readTable: ReadWords = (from, count) => read(headLength + from, count);
  return {
    paths: unpackStrings(next()),
    versions: unpackStrings(next()),
    pathHashes: next(),
    kinds: next(),
    definitionCounts: next(),
    firstChunks: next(),
    lastLines: next(),
    wordCounts: next(),
    postings: (term) => lookUp(readTable, bucketBits, term),
    close,
  };
}
