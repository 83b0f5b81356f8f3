import { createHash } from "node:crypto";
import { UTF8 } from "../../base/text/decode.ts";
import { isStamp } from "./listing/disk-files.ts";
import { RAW } from "./raw.ts";
import type { Snapshot } from "./snapshot.ts";

/** The same for two snapshots of the same code, whatever has happened to the files' times. */
export async function fingerprintOf(snapshot: Snapshot): Promise<string> {
  const digests = new Map<string, string>();
  const stamped = snapshot.files.filter(({ version }) => isStamp(version));
  for await (const [{ path }, content] of snapshot[RAW].load(stamped))
    digests.set(path, blobId(content));

  const hash = createHash("sha256");
  for (const { path, version } of snapshot.files)
    hash.update(`${path}\0${digests.get(path) ?? version}\0`);
  for (const path of snapshot.unread.map((file) => file.path).toSorted()) hash.update(`${path}\0`);
  if (snapshot.encoding !== UTF8) hash.update(snapshot.encoding);
  return hash.digest("hex");
}

/** Hashed as git does, so that committing a file as it stands changes nothing. */
function blobId(content: Buffer | string): string {
  return createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex");
}
