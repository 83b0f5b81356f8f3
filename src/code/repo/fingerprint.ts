import { createHash } from "node:crypto";
import { UTF8 } from "../../base/text/decode.ts";
import { futureBlobIds } from "./future-blobs.ts";
import { isStamp } from "./listing/disk-files.ts";
import type { Snapshot } from "./snapshot.ts";

/** The same for two snapshots of the same code, whether or not its files are committed. */
export async function fingerprintOf(snapshot: Snapshot): Promise<string> {
  const stamped = snapshot.files.filter(({ version }) => isStamp(version));
  const digests = await futureBlobIds(snapshot, stamped);

  const hash = createHash("sha256");
  for (const { path, version } of snapshot.files)
    hash.update(`${path}\0${digests.get(path) ?? version}\0`);
  for (const path of snapshot.unread.map((file) => file.path).toSorted()) hash.update(`${path}\0`);
  if (snapshot.encoding !== UTF8) hash.update(snapshot.encoding);
  return hash.digest("hex");
}
