import { isUtf8 } from "node:buffer";
import type { Unread, UnreadReason } from "../unread.ts";

export interface ListedFile {
  path: string;
  /** Changes whenever the content does: a git blob id, or a stamp of the file on disk. */
  version: string;
}

export type Loaded = readonly [file: ListedFile, content: Buffer | UnreadReason];

/** What a commit, a work tree or a folder holds, before any guard has seen it. */
export interface Listing {
  files: ListedFile[];
  unread: Unread[];
  /** The paths that differ from the commit. */
  changed: string[];
  /** `maxBytes` takes the place of the usual limit on the size of a file. */
  load: (files: readonly ListedFile[], maxBytes?: number) => AsyncIterable<Loaded>;
}

export const SYMLINK_MODE = "120000";
export const SUBMODULE_MODE = "160000";

/** Stands for each stray byte of a name that is not UTF-8. No valid name decodes to it. */
export const NOT_UTF8 = "\udc80";

export function decodeName(bytes: Buffer): string {
  return isUtf8(bytes)
    ? bytes.toString()
    : bytes.toString("latin1").replaceAll(/[\x80-\xff]/g, NOT_UTF8);
}

/** Splits the output of a git command that was given `-z`. */
export function splitRecords(output: Buffer): string[] {
  const records = isUtf8(output)
    ? output.toString().split("\0")
    : output
        .toString("latin1")
        .split("\0")
        .map((record) => decodeName(Buffer.from(record, "latin1")));
  records.pop();
  return records;
}

/** Git arguments that keep a command to one folder, or to none in particular. */
export function within(folder: string | null): string[] {
  return folder === null ? [] : ["--", `:(literal)${folder}`];
}
