import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { badInput } from "../../base/errors.ts";
import { redactedJson } from "../../base/guard/redacted-json.ts";
import { decodeText } from "../../base/text/decode.ts";
import { parseLooseJson } from "../../base/text/loose-json.ts";
import { ClosedRound } from "../../scan/rounds/closed.ts";
import { RoundPlanned } from "../../scan/rounds/schema.ts";
import { ROUND_FILE, roundFolder } from "./folders.ts";

const MAX_FILE = 32 * 1024 * 1024;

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
