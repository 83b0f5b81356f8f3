import { posix } from "node:path";
import { patternOf } from "../code/repo/path-pattern.ts";
import type { Change } from "../code/repo/history/changes.ts";
import { roleOf } from "../code/repo/role.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import type { Planned } from "./planned.ts";

export interface PackageFootprint {
  /** How many of its planned files were touched. */
  status: "all" | "some" | "none";
  /** As the plan names them. */
  touched: string[];
  untouched: string[];
}

/** A changed file that needs no plan, and why. */
export interface Aside {
  path: string;
  as: "test" | "lockfile" | "plan";
}

const LOCKFILE =
  /\.lockb?$|[.-]lock\.(?:json|ya?ml|hcl)$|(?:^|\/)(?:go(?:\.work)?\.sum|npm-shrinkwrap\.json|gradle\.lockfile|Package\.resolved)$/;
/** Such a file is known by its folder. */
const NAMELESS = /^(?:index|main|mod|lib|__init__)$/;
const MIGRATION_NUMBER = /(?<=\/(?:v|version)?)\d[\dxX_-]*(?=[_.-])/i;
const TEST_MARK = /^tests?[_-]?|[._-]?(?:tests?|specs?)$/gi;

export function isLockfile(path: string): boolean {
  return LOCKFILE.test(path);
}

function isPlannedAs(planned: string, { path, from }: Change): boolean {
  const isInFolder = (file: string): boolean => file.startsWith(planned.replace(/\/?$/, "/"));
  const isIt = (file: string): boolean => file === planned || isInFolder(file);
  return isIt(path) || (from === undefined ? false : isIt(from));
}

/**
 * A glob or a placeholder stands for whatever fits it, and a migration may take another number.
 * A bare name stands for a new file anywhere, unless it names one at the root.
 */
export function changesPlannedAs(planned: string, changes: readonly Change[]): Change[] {
  const exact = changes.filter((change) => isPlannedAs(planned, change));
  if (exact.length > 0) return exact;
  const added = changes.filter(({ how }) => how === "added");
  const pattern = patternOf(
    roleOf(planned) === "migration" ? planned.replace(MIGRATION_NUMBER, "NNNN") : planned,
  );
  if (pattern)
    return (planned.includes("*") ? changes : added).filter(({ path }) => pattern.test(path));
  return added.filter(({ path }) => posix.basename(path) === planned);
}

export function footprintOf({ files }: Planned, changes: readonly Change[]): PackageFootprint {
  const touched = files.filter((planned) => changesPlannedAs(planned, changes).length > 0);
  const untouched = files.filter((planned) => !touched.includes(planned));
  const status = touched.length === 0 ? "none" : untouched.length > 0 ? "some" : "all";
  return { status, touched, untouched };
}

/** Sorts the changes that no package planned into those that need no plan, and the rest. */
export async function outsideThePlan(
  packages: readonly Planned[],
  changes: readonly Change[],
  { snapshot, planFiles }: { snapshot: Snapshot; planFiles: readonly string[] },
): Promise<{ unplanned: string[]; aside: Aside[] }> {
  const files = packages.flatMap((each) => each.files);
  const planned = new Set(files.flatMap((file) => changesPlannedAs(file, changes)));
  const others = changes.filter((change) => !planned.has(change)).map(({ path }) => path);

  const subjects = [...files, ...Array.from(planned, ({ path }) => path)].filter(
    (path) => roleOf(path) !== "test",
  );
  const tests = others.filter((path) => roleOf(path) === "test");
  const texts = await snapshot.read(tests);

  function excuseFor(path: string): Aside["as"] | undefined {
    if (isLockfile(path)) return "lockfile";
    if (planFiles.includes(path) || roleOf(path) === "plan") return "plan";
    if (!tests.includes(path)) return undefined;
    const text = texts.get(path);
    const isOurs = subjects.some((subject) =>
      isTestOf(subject, path, typeof text === "string" ? text : ""),
    );
    return isOurs ? "test" : undefined;
  }

  const judged = others.map((path) => ({ path, as: excuseFor(path) }));
  return {
    unplanned: judged.filter(({ as }) => as === undefined).map(({ path }) => path),
    aside: judged.flatMap(({ path, as }) => (as === undefined ? [] : [{ path, as }])),
  };
}

/** It is named after the file, imports it, or in Go shares its package. */
function isTestOf(subject: string, test: string, text: string): boolean {
  const stem = stemOf(subject);
  const name = NAMELESS.test(stem) ? posix.basename(posix.dirname(subject)) : stem;
  if (name.length < 2) return false;
  if (plain(stemOf(test).replaceAll(TEST_MARK, "")) === plain(name)) return true;
  if (test.endsWith("_test.go")) return posix.dirname(test) === posix.dirname(subject);
  const imports = text.match(/^.{0,200}\b(?:import|from|require\w*|use|using|include)\b.*/gm) ?? [];
  return imports.some((line) => line.split(/[^\p{L}\p{N}_-]+/u).includes(name));
}

function stemOf(path: string): string {
  return posix.basename(path).replace(/(?<=.)\.\w+$/, "");
}

function plain(name: string): string {
  return name.toLowerCase().replaceAll(/[._-]/g, "");
}
