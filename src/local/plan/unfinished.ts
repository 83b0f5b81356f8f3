import { createHash } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { namesIn } from "../../base/disk/names-in.ts";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import { type Controls, notice } from "../../base/progress.ts";
import { parseJson } from "../../model/json.ts";
import { PlanHeading } from "../../plan/finish.ts";
import { Planning } from "../../plan/state.ts";
import { textOf } from "./plans-folder.ts";

/** Planning under way. It is kept in the user's home, where no repository can have put it. */
export const Unfinished = z.object({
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
  return createHash("sha256").update(JSON.stringify(request)).digest("hex").slice(0, 16);
}

export function unfinishedFolder(dataDir: string, repository: string): string {
  return join(dataDir, "planning", keyOf(repository));
}

export function saveUnfinished(
  folder: string,
  unfinished: Omit<Unfinished, "format" | "saved_at">,
): void {
  const record = {
    ...unfinished,
    heading: PlanHeading.parse(unfinished.heading),
    format: 1,
    saved_at: new Date().toISOString(),
  };
  writeAtomically(join(folder, `${unfinished.heading.id}.json`), JSON.stringify(record));
}

/** Newest first. One that can't be understood is passed over, which only costs its requests again. */
export function loadUnfinished(folder: string, controls: Controls): Unfinished[] {
  return namesIn(folder)
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => {
      const file = join(folder, name);
      const text = textOf(file);
      const { data } = Unfinished.safeParse(typeof text === "string" ? parseJson(text) : undefined);
      // One that another command has just finished is gone, and no cause for a notice.
      if (!data && existsSync(file))
        notice(
          controls,
          `The interrupted plan ${file} is damaged, or was made by a later version. Upgrade Groundplan, or delete it.`,
        );
      return data ?? [];
    })
    .toSorted((a, b) => Date.parse(b.saved_at) - Date.parse(a.saved_at));
}

export function deleteUnfinished(folder: string, id: string): void {
  const file = join(folder, `${id}.json`);
  // Where nothing could be saved, even `force` would throw.
  if (existsSync(file)) rmSync(file, { force: true });
}
