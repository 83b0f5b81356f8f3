import { badInput, type GroundplanError } from "../../base/errors.ts";
import { grouped } from "../../base/text/phrases.ts";
import type { Listing } from "./listing/listing.ts";

const MEGABYTE = 1024 * 1024;
const MAX_FILES = 500_000;

/** Allows 500 bytes for each file in git's listing of the largest repository that is read. */
export const MAX_GIT_OUTPUT_BYTES = 250 * MEGABYTE;

/** The limit on text. A notebook may be far larger on disk, because its outputs are dropped. */
export const MAX_TEXT_BYTES = MEGABYTE;

export function maxBytesOf(path: string): number {
  return path.endsWith(".ipynb") ? 20 * MEGABYTE : MAX_TEXT_BYTES;
}

export function assertFewEnough({ files, unread }: Listing): void {
  if (files.length + unread.length > MAX_FILES) throw tooLarge();
}

export function tooLarge(): GroundplanError {
  return badInput(
    "repo_too_large",
    `This is too large to read at once: the limit is ${grouped(MAX_FILES)} files.`,
    "Give --repo a folder inside it.",
  );
}
