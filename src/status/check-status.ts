import type { Check } from "../check/record.ts";
import { citationStatuses, type OutOfDate, outOfDate } from "../check/staleness.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { titleOf } from "../find/intent.ts";

export interface CheckStatus extends Pick<Check, "id" | "verdict" | "read_by" | "created_at"> {
  title: string;
  out_of_date: OutOfDate[];
  /** Files from which lines that it quotes are gone. */
  changed: string[];
}

export async function checkStatus(check: Check, snapshot: Snapshot): Promise<CheckStatus> {
  const { id, intent, verdict, read_by, created_at } = check;
  const gone = (await citationStatuses(check, snapshot)).filter(({ status }) => status === "gone");
  return {
    id,
    title: titleOf(intent),
    verdict,
    read_by,
    out_of_date: outOfDate(check, check.ref === null ? { branch: snapshot.branch } : {}),
    changed: [...new Set(gone.map(({ path }) => path))],
    created_at,
  };
}
