import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { badInput } from "../../base/errors.ts";
import { redactedJson } from "../../base/guard/redacted-json.ts";
import { decodeText } from "../../base/text/decode.ts";
import { parseLooseJson } from "../../base/text/loose-json.ts";
import { Scan } from "../../scan/schema.ts";
import { ROUND_FILE, roundFolder } from "./folders.ts";
import { RoundPlanned } from "../../scan/rounds/schema.ts";

export const ROUND_FORMAT = 1;
const MAX_FILE = 32 * 1024 * 1024;

/** A round as it was closed. It needs neither its plans nor its commits to be compared with. */
export const ClosedRound = z.object({
  format: z.literal(ROUND_FORMAT),
  number: z.number().int().positive(),
  closed_at: z.iso.datetime(),
  planned: RoundPlanned,
  /** The code as it was planned against. Null if there was none yet. */
  baseline: Scan.pick({ git: true, dependencies: true, digests: true }).nullable(),
});

export type ClosedRound = z.infer<typeof ClosedRound>;

/** It may have come with the repository, so its words are redacted. */
export function loadRound(project: string, number: number): ClosedRound {
  const file = join(roundFolder(project, number), ROUND_FILE);
  const text = lstatSync(file).size > MAX_FILE ? undefined : decodeText(readFileSync(file));
  const json = parseLooseJson(text ?? "");
  const parsed = ClosedRound.safeParse("value" in json ? json.value : undefined);
  if (!parsed.success)
    throw badInput(
      "round_unreadable",
      `${file} is damaged, or was made by a later version of Groundplan.`,
      "Upgrade Groundplan, or restore the file. Removing its folder opens that round again.",
    );
  const planned = RoundPlanned.parse(redactedJson(parsed.data.planned, { byName: false }));
  return { ...parsed.data, number, planned };
}
