import { z } from "zod";
import { shortHash } from "../../base/text/short-hash.ts";
import { identityOf } from "../../code/repo/locate.ts";
import { PlanHeading } from "../../plan/finish.ts";
import { Planning } from "../../plan/state.ts";
import { folderOfRepository, type RecordFolder, recordFolder } from "../records/folder.ts";
import type { Workspace } from "../workspace.ts";

/** Planning in progress. It is stored in the user's home, so that a repository can't supply one. */
const Unfinished = z.object({
  format: z.literal(1),
  /** The same for the same request on the same code. */
  key: z.string(),
  /** The `plan.json` to be written. */
  file: z.string(),
  saved_at: z.iso.datetime(),
  heading: PlanHeading,
  state: Planning,
});

export type Unfinished = z.infer<typeof Unfinished>;

export function keyOf(request: unknown): string {
  return shortHash(JSON.stringify(request));
}

export function unfinishedIn({ home, snapshot }: Workspace): RecordFolder<Unfinished> {
  const repository = JSON.stringify(identityOf(snapshot));
  return recordFolder(folderOfRepository(home.dataDir, "planning", repository), {
    schema: Unfinished,
    timeKey: "saved_at",
    noun: "interrupted plan",
    code: "plan",
    command: "plans",
  });
}
