import { realpathSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { projectFiles } from "../base/disk/project-files.ts";
import { notice } from "../base/progress.ts";
import { type Origin, originOf } from "../code/repo/origin.ts";
import { formatNamed } from "../export/export.ts";
import { holdsAll } from "../export/format.ts";
import { openPlan } from "./plan/find-plan.ts";
import { outgoingPlan } from "./plan/outgoing.ts";
import type { RepositoryOptions } from "./workspace.ts";

export interface ExportOptions extends RepositoryOptions {
  /** `markdown`, `speckit`, `openspec` or `taskmaster`. */
  to: string;
  /** The folder to export into. Default: the repository's root, or `cwd` where it has no work tree. */
  out?: string;
}

/** Paths are from the repository's root, or whole where they lie outside it. */
export interface ExportResult extends Origin {
  plan: string;
  /** Empty if this very export is there already. */
  written: string[];
  /** The file or folder that holds it, as `audit` takes it. */
  place: string;
  tag: string | null;
}

/** Writes a stored plan in another tool's format, beside whatever the user has there. */
export async function exportPlan(given: string, options: ExportOptions): Promise<ExportResult> {
  const format = formatNamed(options.to);
  const { plan: stored, workspace } = await openPlan(given, options);
  const plan = await outgoingPlan(workspace, stored, options);
  const { snapshot } = workspace;
  const { out, cwd = process.cwd() } = options;
  const isInProject = out === undefined && snapshot.kind !== "bare";
  const root = isInProject
    ? join(snapshot.root, snapshot.folder ?? "")
    : resolve(realpathSync.native(cwd), out ?? ".");
  const folder = (isInProject && format.folder) || ".";
  const destination = projectFiles(root, folder);

  const {
    due,
    place,
    tag = null,
    notes,
  } = await destination.update(() => {
    const made = format.export(plan, destination);
    return { ...made, due: made.files.filter((file) => !holdsAll(destination, [file])) };
  }, options.signal);
  for (const note of notes) notice(options, note);

  function shown(path: string): string {
    const whole = join(root, folder, path);
    const inside = relative(snapshot.root, whole);
    return inside.split(sep)[0] === ".." || isAbsolute(inside)
      ? whole
      : inside.replaceAll(sep, "/");
  }
  return {
    plan: plan.id,
    written: due.map(({ path }) => shown(path)),
    place: shown(place),
    tag,
    ...originOf(snapshot),
  };
}
