import { z } from "zod";
import { badInput, type GroundplanError } from "../base/errors.ts";
import { redact } from "../base/guard/redact.ts";
import { isRecord, redactedJson } from "../base/guard/redacted-json.ts";
import { parseLooseJson } from "../base/text/loose-json.ts";
import { idsAfter, lastPackageOf } from "./ids.ts";
import { packagesOf, Plan, PLAN_FORMAT, WorkItem, WorkPackage, Workstream } from "./schema.ts";

/** Whoever adds a package by hand may copy one, give it no id, or list its items as plain titles. */
const EditedPackage = WorkPackage.extend({
  id: WorkPackage.shape.id.optional(),
  items: z
    .array(z.preprocess((item) => (typeof item === "string" ? { title: item } : item), WorkItem))
    .default([]),
});
const EditedPlan = Plan.extend({
  workstreams: z.array(
    Workstream.extend({
      id: Workstream.shape.id.optional(),
      packages: z.array(EditedPackage).default([]),
    }),
  ),
});

/** Tells our `plan.json` from other tools' JSON, even when it is damaged. */
export function looksLikePlan(text: string): boolean {
  return (
    /^\s*(?:```\w*\s*)?[{/]/.test(text) &&
    /"workstreams"\s*:/.test(text) &&
    /"brief"\s*:/.test(text)
  );
}

/** It may have come with the repository, or been edited, so all of it is redacted. */
export function parsePlan(text: string, file: string): Plan {
  const json = parseLooseJson(text);
  if ("problem" in json)
    throw damaged(file, /^<{7} /m.test(text) ? "it holds a merge conflict" : json.problem);
  if (isRecord(json.value) && Number(json.value.format) > PLAN_FORMAT)
    throw badInput(
      "plan_too_new",
      `${file} was made by a later version of Groundplan.`,
      "Upgrade Groundplan.",
    );

  const parsed = EditedPlan.safeParse(json.value);
  if (!parsed.success) throw damaged(file, describeIssues(parsed.error));
  return Plan.parse(redactedJson(withIds(parsed.data), { byName: false }));
}

export function describeIssues({ issues }: z.ZodError): string {
  const described = issues
    .slice(0, 5)
    .map(({ path, message }) =>
      path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message,
    );
  return redact(described.join("; "));
}

export function damaged(file: string, problem: string): GroundplanError {
  return badInput(
    "plan_damaged",
    `The plan in ${file} can't be read: ${problem}.`,
    "Fix the file. Nothing in it was changed.",
  );
}

function withIds(edited: z.infer<typeof EditedPlan>): Plan {
  const forWorkstream = uniqueIds("W", edited.workstreams);
  const forPackage = uniqueIds(
    "P",
    [...edited.workstreams.flatMap(({ packages }) => packages), ...edited.removed],
    edited.last_package,
  );
  const workstreams = edited.workstreams.map((workstream) => ({
    ...workstream,
    id: forWorkstream(workstream.id),
    packages: workstream.packages.map((each) => ({ ...each, id: forPackage(each.id) })),
  }));
  const plan = { ...edited, workstreams };
  const isBack = (id: string): boolean => packagesOf(plan).some((each) => each.id === id);
  return {
    ...plan,
    removed: plan.removed.filter(({ id }) => !isBack(id)),
    last_package: lastPackageOf(plan),
  };
}

function uniqueIds(letter: string, all: { id?: string }[], last = 0): (id?: string) => string {
  const next = idsAfter(
    letter,
    all.flatMap(({ id }) => id ?? []),
    last,
  );
  const seen = new Set<string>();
  return (id) => {
    const unique = id === undefined || seen.has(id) ? next() : id;
    seen.add(unique);
    return unique;
  };
}
