import { existsSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { z } from "zod";
import { namesIn } from "../../base/disk/names-in.ts";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import { badInput } from "../../base/errors.ts";
import type { Controls } from "../../base/progress.ts";
import { shortHash } from "../../base/text/short-hash.ts";
import { newest, newestFirst, type RecordFiles } from "./newest.ts";

export interface RecordKind<T, TimeKey> {
  schema: z.ZodType<T>;
  /** The field that orders them. */
  timeKey: TimeKey;
  /** What one is called in messages. */
  noun: string;
  /** How its error codes begin. */
  code: string;
  /** The command that lists and removes them. */
  command: string;
}

/** A folder of `ID.json` files in the user's home. A file's name decides its record's id. */
export interface RecordFolder<T> {
  path: string;
  ids: () => string[];
  has: (id: string) => boolean;
  /** The one id that begins with `start`. A record that can't be read counts too. */
  resolve: (start: string) => string;
  load: (id: string) => T & { id: string };
  /** Newest first. */
  list: (controls: Controls) => (T & { id: string })[];
  latest: () => (T & { id: string }) | undefined;
  save: (id: string, record: T) => void;
  remove: (id: string) => void;
}

/** Where one repository's records of a kind are kept. */
export function folderOfRepository(dataDir: string, kind: string, repository: string): string {
  return join(dataDir, kind, shortHash(repository));
}

export function recordFolder<TimeKey extends string, T extends Record<TimeKey, string>>(
  path: string,
  { schema, timeKey, noun, code, command }: RecordKind<T, TimeKey>,
): RecordFolder<T> {
  const fileOf = (id: string): string => join(path, `${id}.json`);
  const ids = (): string[] =>
    namesIn(path).flatMap((name) => /^(\w[\w.-]*)\.json$/.exec(name)?.[1] ?? []);

  function load(id: string): T & { id: string } {
    try {
      return { ...schema.parse(JSON.parse(readFileSync(fileOf(id), "utf8"))), id };
    } catch {
      throw badInput(
        `${code}_unreadable`,
        `The ${noun} in ${fileOf(id)} is damaged, or was made by a later version.`,
        `Upgrade Groundplan, or run \`groundplan ${command} remove ${id}\`.`,
      );
    }
  }

  function resolve(start: string): string {
    const [id, ...others] = ids().filter((each) => start !== "" && each.startsWith(start));
    if (id === undefined)
      throw badInput(
        `${code}_not_found`,
        `This repository has no ${noun} "${start}".`,
        `\`groundplan ${command}\` lists them. Give --repo if it was made for another repository.`,
      );
    if (others.length === 0) return id;
    const message = `"${start}" is the start of several ids: ${[id, ...others].join(", ")}.`;
    throw badInput(`${code}_ambiguous`, message, "Give more of the id.");
  }

  const files = (): RecordFiles<T & { id: string }> => ({
    files: ids().map(fileOf),
    load: (file) => load(basename(file, ".json")),
    timeOf: (record) => record[timeKey],
    timeKey,
  });

  return {
    path,
    ids,
    has: (id) => existsSync(fileOf(id)),
    resolve,
    load,
    list: (controls) => newestFirst(files(), controls),
    latest: () => newest(files()),
    save: (id, record) => writeAtomically(fileOf(id), `${JSON.stringify(record, null, 2)}\n`),
    remove(id) {
      // A write that was killed midway leaves a file whose name starts the same.
      for (const name of namesIn(path).filter((each) => each.startsWith(`${id}.json`)))
        rmSync(join(path, name), { force: true });
    },
  };
}
