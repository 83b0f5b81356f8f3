import { createHash } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../../base/disk/names-in.ts";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import { badInput, GroundplanError } from "../../base/errors.ts";
import { type Controls, notice } from "../../base/progress.ts";
import { type CheckRequest, modelOf } from "../../check/check.ts";
import { type Check, CheckRecord, withRejections } from "../../check/record.ts";
import { outOfDate } from "../../check/standing.ts";

/**
 * A check is `ID.json`, written once. Rejecting its claim N adds the empty file `ID.rejected-N`.
 * As nothing is ever rewritten, two processes need no lock and can undo nothing of each other's.
 */

/** `repository` is as results name it: a folder, or a cleaned address. */
export function checksFolder(dataDir: string, repository: string): string {
  return join(
    dataDir,
    "checks",
    createHash("sha256").update(repository).digest("hex").slice(0, 16),
  );
}

export function saveCheck(folder: string, record: CheckRecord): void {
  writeAtomically(join(folder, `${record.id}.json`), `${JSON.stringify(record, null, 2)}\n`);
}

/** Newest first. A file that can't be read is named in a notice, and left as it is. */
export function loadChecks(folder: string, controls: Controls): Check[] {
  const names = namesIn(folder);
  const checks = idsAmong(names).flatMap((id) => {
    try {
      return [loadCheck(folder, id, names)];
    } catch (error) {
      if (!(error instanceof GroundplanError)) throw error;
      notice(controls, `${error.message} ${error.hint}`);
      return [];
    }
  });
  return checks.toSorted((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at));
}

export function loadCheck(folder: string, id: string, names = namesIn(folder)): Check {
  const file = join(folder, `${id}.json`);
  const prefix = `${id}.rejected-`;
  const rejected = names
    .filter((name) => name.startsWith(prefix))
    .map((name) => Number(name.slice(prefix.length)));
  try {
    return withRejections(CheckRecord.parse(JSON.parse(readFileSync(file, "utf8"))), rejected);
  } catch {
    throw badInput(
      "check_unreadable",
      `The stored check ${file} is damaged, or was made by a later version.`,
      `Upgrade Groundplan, or run \`groundplan checks remove ${id}\`.`,
    );
  }
}

/** The latest check that a new one would only repeat. */
export function reusableCheck(
  checks: Check[],
  request: CheckRequest,
  now: { branch: string | null; folder: string | null },
  /** The steps that a deep check must have been allowed. */
  steps = 0,
): Check | undefined {
  return checks.find(
    (check) =>
      check.read_by === request.reader.by &&
      check.model === modelOf(request.reader) &&
      check.fingerprint === request.fingerprint &&
      (check.explored?.most_steps ?? 0) >= steps &&
      check.folder === now.folder &&
      request.also.every((path) => check.also.includes(path)) &&
      outOfDate(check, { intent: request.intent, branch: now.branch }).length === 0,
  );
}

/** The id that `start` is the start of. */
export function resolveId(folder: string, start: string): string {
  const ids = idsAmong(namesIn(folder)).filter((id) => start !== "" && id.startsWith(start));
  if (ids.length === 1) return ids[0]!;
  if (ids.length > 1)
    throw badInput(
      "check_ambiguous",
      `"${start}" is the start of several ids: ${ids.join(", ")}.`,
      "Give more of the id.",
    );
  throw badInput(
    "check_not_found",
    `This repository has no check "${start}".`,
    "`groundplan checks` lists them. Give --repo if it was made for another repository.",
  );
}

export function setRejected(folder: string, id: string, claim: number, isRejected: boolean): void {
  const marker = join(folder, `${id}.rejected-${claim}`);
  if (isRejected) writeAtomically(marker, "");
  else rmSync(marker, { force: true });
}

export function deleteCheck(folder: string, id: string): void {
  // In order of name the check goes first, so it never outlives the rejections of its claims.
  for (const name of namesIn(folder))
    if (name.startsWith(`${id}.`)) rmSync(join(folder, name), { force: true });
}

function idsAmong(names: string[]): string[] {
  return names.flatMap((name) => /^([0-9a-f]+)\.json$/.exec(name)?.[1] ?? []);
}
