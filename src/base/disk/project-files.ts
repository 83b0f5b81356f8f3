import { isUtf8 } from "node:buffer";
import { existsSync, lstatSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { badInput } from "../errors.ts";
import { namesIn } from "./names-in.ts";
import { MAX_HANDED_IN_BYTES, OVER_THE_LIMIT, readSmallFile } from "./read-bounded.ts";
import { type FileToWrite, writeTogether } from "./write-atomically.ts";

/** A user's own files under one folder, which we add to. Paths are relative, with `/`. */
export interface ProjectFiles {
  /** With its own line ends, and no byte order mark. */
  read: (path: string) => string | undefined;
  list: (folder: string) => string[];
  /** All or none. Keeps the encoding and the permissions of a file that is there. */
  write: (files: readonly { path: string; text: string }[]) => void;
}

interface Encoding {
  mark: Buffer;
  decode: (bytes: Buffer) => string;
  encode: (text: string) => Buffer;
}

const direct = (mark: number[], name: BufferEncoding): Encoding => ({
  mark: Buffer.from(mark),
  decode: (bytes) => bytes.toString(name),
  encode: (text) => Buffer.from(text, name),
});

const MARKED: Encoding[] = [
  direct([0xef, 0xbb, 0xbf], "utf8"),
  direct([0xff, 0xfe], "utf16le"),
  {
    mark: Buffer.from([0xfe, 0xff]),
    decode: (bytes) => new TextDecoder("utf-16be").decode(bytes),
    encode: (text) => Buffer.from(text, "utf16le").swap16(),
  },
];

/** Latin-1 gives back every byte of a legacy encoding as it was. */
function encodingOf(bytes: Buffer): Encoding {
  const marked = MARKED.find(({ mark }) => mark.equals(bytes.subarray(0, mark.length)));
  return marked ?? direct([], isUtf8(bytes) ? "utf8" : "latin1");
}

/** Paths start at `within`, a folder of `root`. */
export function projectFiles(root: string, within = "."): ProjectFiles {
  /** A repository can commit a link, and must not have us read or write elsewhere by it. */
  function locate(path: string): string {
    const real = resolved(join(root, within, path));
    const inside = relative(resolved(root), real);
    if (inside.split(sep)[0] === ".." || isAbsolute(inside))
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

  function asSaved({ path, text }: { path: string; text: string }): FileToWrite {
    const file = locate(path);
    const before = bytesOf(path);
    if (!before) return { file, content: text };
    const { mark, decode, encode } = encodingOf(before);
    if (decode(encode(text)) !== text)
      throw unusable(path, "is not in UTF-8, which this text needs");
    return { file, content: Buffer.concat([mark, encode(text)]), mode: statSync(file).mode };
  }

  return {
    list: (folder) => namesIn(locate(folder)),
    read(path) {
      const bytes = bytesOf(path);
      if (!bytes) return undefined;
      const { mark, decode } = encodingOf(bytes);
      return decode(bytes.subarray(mark.length));
    },
    write: (files) => writeTogether(files.map(asSaved), { shared: true }),
  };
}

/** Follows links as far as the path exists. */
function resolved(path: string): string {
  if (existsSync(path) || dirname(path) === path) return realpathSync.native(path);
  const parent = resolved(dirname(path));
  if (existsSync(parent) && !statSync(parent).isDirectory())
    throw unusable(parent, "is not a folder");
  const real = join(parent, basename(path));
  if (lstatSync(real, { throwIfNoEntry: false })) throw unusable(path, "is a link to nothing");
  return real;
}

function unusable(path: string, why: string): Error {
  return badInput("file_unusable", `${path} ${why}.`, "Move it aside, and run this again.");
}
