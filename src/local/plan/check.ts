import { GroundplanError } from "../../base/errors.ts";
import type { Check } from "../../check/record.ts";
import { OUT_OF_DATE_REASONS, outOfDate } from "../../check/standing.ts";
import { headline } from "../../check/wording.ts";
import { fingerprintOf } from "../../code/repo/fingerprint.ts";
import { identityOf } from "../../code/repo/locate.ts";
import { type CheckUse, intentText, type Plan } from "../../plan/schema.ts";
import { checksFolder, loadCheck, loadChecks, resolveId } from "../check/check-files.ts";
import { check as makeCheck } from "../check/check.ts";
import type { RepositoryOptions, Workspace } from "../workspace.ts";

/** Which codebase check the planners see, and the one line that tells the user so. */

/** A stored check's id, or `false` for none. */
export type CheckChoice = string | false;

export interface CheckInView {
  check?: Check;
  use: CheckUse;
}

interface Wanted extends RepositoryOptions {
  check?: CheckChoice;
  model?: string | false;
  isNew: boolean;
}

/** Reuses a check or makes one. If that fails, planning goes on without. */
export async function checkFor(
  intent: string,
  workspace: Workspace,
  wanted: Wanted,
): Promise<CheckInView> {
  if (wanted.isNew) return without("this is a new project");
  const stored = await storedCheckFor(intent, workspace, wanted);
  if (stored) return stored;
  try {
    const { repo, ref, cwd, env, signal, onProgress, model } = wanted;
    const made = await makeCheck(intent, { repo, ref, cwd, env, signal, onProgress, model });
    return made.stored ? shown(made) : without("it could not be stored");
  } catch (error) {
    wanted.signal?.throwIfAborted();
    if (!(error instanceof GroundplanError)) throw error;
    return without(`it failed. ${error.message.replace(/\.$/, "")}`);
  }
}

/** The one that was named, or else the latest reading, by a model or an agent, of this intent on this code. */
export async function storedCheckFor(
  intent: string,
  workspace: Workspace,
  options: RepositoryOptions & { check?: CheckChoice },
): Promise<CheckInView | undefined> {
  const { snapshot } = workspace;
  const folder = folderOf(workspace);
  if (options.check === false) return without("you asked for none");
  if (options.check !== undefined)
    return ifCurrent(loadCheck(folder, resolveId(folder, options.check)), intent, workspace);

  const fingerprint = await fingerprintOf(snapshot);
  const latest = loadChecks(folder, options).find(
    (check) =>
      check.fingerprint === fingerprint &&
      check.folder === snapshot.folder &&
      ifCurrent(check, intent, workspace).use.shown,
  );
  return latest && shown(latest);
}

/** The check that a plan began with, as it stands now: with any claims rejected since, or out of date. */
export function checkStillInView(
  { intent, codebase_check: use }: Pick<Plan, "intent" | "codebase_check">,
  workspace: Workspace,
): CheckInView {
  if (use.id === null) return { use };

  try {
    const folder = folderOf(workspace);
    return ifCurrent(loadCheck(folder, resolveId(folder, use.id)), intentText(intent), workspace);
  } catch (error) {
    if (!(error instanceof GroundplanError)) throw error;
    return without(`check ${use.id} is not stored here`, use.id);
  }
}

export function without(why: string, id: string | null = null): CheckInView {
  return { use: { shown: false, id, note: `The planners were shown no codebase check: ${why}.` } };
}

function ifCurrent(check: Check, intent: string, { snapshot }: Workspace): CheckInView {
  if (check.read_by === "search") return without(`check ${check.id} is only a search`, check.id);
  const reasons = outOfDate(check, { intent, branch: snapshot.branch });
  if (reasons.length === 0) return shown(check);
  const why = reasons.map((reason) => OUT_OF_DATE_REASONS[reason]).join(", and ");
  return without(`check ${check.id} is out of date, as ${why}`, check.id);
}

function shown(check: Check): CheckInView {
  const note = `The planners were shown codebase check ${check.id} (${headline(check).toLowerCase()}), as a reading that may be wrong.`;
  return { check, use: { shown: true, id: check.id, note } };
}

function folderOf({ home, snapshot }: Workspace): string {
  return checksFolder(home.dataDir, identityOf(snapshot));
}
