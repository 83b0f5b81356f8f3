import { constants, mkdirSync, copyFileSync } from "node:fs";
import { join } from "node:path";
import { makeWritableFolder } from "../../base/disk/links.ts";
import { namesIn } from "../../base/disk/names-in.ts";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import { badInput, type GroundplanError } from "../../base/errors.ts";
import { type Controls, notice } from "../../base/progress.ts";
import { printable, printableJson } from "../../base/text/printable.ts";
import type { StoredReview } from "../../review/parse.ts";
import type { Envelope } from "../../review/schema.ts";
import { REVIEW_FILE, type ProjectFolder } from "../project-folder.ts";
import { loadReview } from "./load.ts";

const FAILURES = "failures";
const REPLACED = "replaced";
const OWN_FILE =
  /^(?:code_review\.json|failures\/review_\d+\.txt|replaced\/code_review_\d+\.json)$/;

/** Whether a path, from the project's folder, is one that we write. */
export function isReviewFile(path: string): boolean {
  return OWN_FILE.test(path);
}

export function blockedFolder(problem: string): GroundplanError {
  return badInput(
    "review_folder_unusable",
    `No review can be kept here: ${problem}.`,
    "Fix or remove that, or give another folder with --out.",
  );
}

/** Fails before any model request if the review could not be saved there. */
export function prepareProjectFolder({ folder }: ProjectFolder): void {
  const failure = makeWritableFolder(folder, [join(folder, FAILURES), join(folder, REPLACED)]);
  if (failure) throw blockedFolder(failure.problem);
}

/** Replaces the review, and keeps a copy of one that we could not make again. */
export function saveReview(project: ProjectFolder, envelope: Envelope, controls: Controls): void {
  // Read now, as someone may have edited it while the model was answering.
  const present = loadReview(project);
  if (present.state === "blocked") throw blockedFolder(present.problem);
  prepareProjectFolder(project);
  const file = join(project.folder, REVIEW_FILE);
  const why = whyWorthKeeping(present, envelope);
  if (why !== undefined) {
    const copy = nextFile(join(project.folder, REPLACED), "code_review", "json");
    copyFileSync(file, copy, constants.COPYFILE_EXCL);
    notice(controls, `The earlier review ${why}. A copy of it is kept as ${copy}.`);
  }
  writeAtomically(file, `${printableJson(envelope)}\n`, { shared: project.supplied });
}

/** Gives the file's path. */
export function saveFailure(project: ProjectFolder, errors: string[], reply: string): string {
  const file = nextFile(join(project.folder, FAILURES), "review", "txt");
  const text = ["Errors:", ...errors.map((error) => `- ${error}`), "", "Reply:", reply, ""];
  writeAtomically(file, printable(text.join("\n")), { shared: project.supplied });
  return file;
}

function whyWorthKeeping(present: StoredReview, next: Envelope): string | undefined {
  if (present.state === "none") return undefined;
  if (present.state === "damaged") return "was damaged";
  if (present.state !== "current") return "was in another schema";
  const { review } = present.envelope;
  if (present.isEdited) return "was edited by hand";
  const losesCode = review.is_software_project && !next.review.is_software_project;
  return losesCode ? "described code that is no longer here" : undefined;
}

function nextFile(folder: string, stem: string, extension: string): string {
  mkdirSync(folder, { recursive: true });
  const numbers = namesIn(folder).map((name) => Number(/_(\d{1,9})\./.exec(name)?.[1] ?? 0));
  return join(folder, `${stem}_${Math.max(0, ...numbers) + 1}.${extension}`);
}
