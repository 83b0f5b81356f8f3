import { type Git, runGit, streamGit } from "../git.ts";
import { maxBytesOf } from "../size-limit.ts";
import type { ListedFile, Loaded } from "./listing.ts";

/** Reads files whose version is a blob id. Sizes come first, so a huge blob is never unpacked. */
export async function* loadBlobs(
  git: Git,
  files: readonly ListedFile[],
  maxBytes?: number,
): AsyncGenerator<Loaded> {
  if (files.length === 0) return;
  const answer = await runGit(
    git,
    ["cat-file", "--buffer", "--batch-check=%(objectsize)"],
    idsOf(files),
  );
  const sizes = answer.toString().split("\n").map(Number);

  const wanted: { file: ListedFile; size: number }[] = [];
  for (const [at, file] of files.entries()) {
    const size = sizes[at]!;
    if (Number.isNaN(size)) yield [file, "not_fetched"];
    else if (size > (maxBytes ?? maxBytesOf(file.path))) yield [file, "too_large"];
    else wanted.push({ file, size });
  }
  if (wanted.length === 0) return;

  // With an empty header, each blob comes as a newline, its bytes and another newline.
  const ids = idsOf(wanted.map(({ file }) => file));
  let next = 0;
  let parts: Buffer[] = [];
  let held = 0;
  for await (const part of streamGit(git, ["cat-file", "--buffer", "--batch="], ids)) {
    parts.push(part);
    held += part.length;
    if (held < wanted[next]!.size + 2) continue;

    let bytes = Buffer.concat(parts);
    for (let blob = wanted[next]; blob && bytes.length >= blob.size + 2; blob = wanted[++next]) {
      yield [blob.file, bytes.subarray(1, blob.size + 1)];
      bytes = bytes.subarray(blob.size + 2);
    }
    parts = [bytes];
    held = bytes.length;
  }
}

function idsOf(files: readonly ListedFile[]): string {
  return files.map(({ version }) => `${version}\n`).join("");
}
