import { randomBytes } from "node:crypto";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { systemRefusal } from "../base/disk/refusal.ts";
import { writeAtomically } from "../base/disk/write-atomically.ts";
import { outsideFailure } from "../base/errors.ts";
import type { Home } from "../base/settings/home.ts";
import { printableJson } from "../base/text/printable.ts";

/** Model answers cost money, so if they can't be saved in their place, a copy is written wherever there is room. */
export function savedOrRescued(
  home: Home,
  { file, content }: { file: string; content: unknown },
  save: () => void,
): void {
  try {
    save();
  } catch (error) {
    const refusal = systemRefusal(error);
    if (!refusal) throw error;
    const name = `groundplan-${randomBytes(4).toString("hex")}-${basename(file)}`;
    const copy = [join(home.dataDir, "rescued", name), join(tmpdir(), name)].find((place) =>
      tryWriting(place, `${printableJson(content)}\n`),
    );
    if (copy === undefined) throw refusal;
    const hint = `The finished result is kept as ${copy}. Once that is fixed, move it to ${file}.`;
    throw outsideFailure(refusal.code, refusal.message, hint);
  }
}

function tryWriting(file: string, text: string): boolean {
  try {
    writeAtomically(file, text);
    return true;
  } catch {
    return false;
  }
}
