import { hashOf } from "../../base/text/terms.ts";

/** The fields that a term can be indexed in. They share one table: each masks the term's hash differently. */
const FIELD_MASKS = {
  body: 0,
  /** A word of a defined name. */
  name: 0x51ed270b,
  /** A word of the file's own name. */
  file: 0x2545f491,
  folder: 0x68e31da4,
  /** A defined name as a whole; see {@link exactly}. */
  defined: 0x1b56c4e9,
} as const;

export type Field = keyof typeof FIELD_MASKS;

export function inField(field: Field, hash: number): number {
  return hash ^ FIELD_MASKS[field];
}

/** A name, unstemmed, however its words are joined: `export_scene` is `exportScene`. */
export function exactly(name: string): number {
  return hashOf(name.replaceAll(/[_$-]/g, "").toLowerCase());
}

/** A file's name without its folders and its extensions. */
export function baseName(path: string): string {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(0, dot) : name;
}
