import { plain } from "../../base/text/markdown.ts";
import {
  bounds,
  leftOut,
  list,
  notes,
  packageBlocks,
  paragraphs,
  planningCheck,
  preface,
  titled,
} from "../../plan/markdown.ts";
import type { Plan, WorkPackage } from "../../plan/schema.ts";
import { markdownOf, NOTHING_TO_BUILD, provenance } from "../document.ts";
import { type Destination, type ExportedFile, type Format, holdsAll } from "../format.ts";
import { kebabNameOf, keptNote } from "../names.ts";
import { inWorkOrder, withAnItem } from "../work-order.ts";

const SPECS = "specs";
const POINTER = ".specify/feature.json";
/** Some projects name features by date and time, which is no number to count on from. */
const NUMBERED = /^(\d{3,5})-(.*)$/;

/** One feature. Each package is a user story, and a phase of the tasks. */
export const specKit: Format = {
  title: "Spec Kit",
  export(plan, destination) {
    const name = kebabNameOf(plan);
    const features = destination.list(SPECS).flatMap((folder) => {
      const [, number, rest] = NUMBERED.exec(folder) ?? [];
      return number ? [{ place: `${SPECS}/${folder}`, number: Number(number), rest }] : [];
    });
    const namesakes = features.filter(({ rest }) => rest === name).map(({ place }) => place);
    const same = namesakes.find((place) => holdsAll(destination, filesOf(plan, place)));
    const next = Math.max(0, ...features.map(({ number }) => number)) + 1;
    const place = same ?? `${SPECS}/${threeDigits(next)}-${name}`;

    const pointer = pointerTo(place, destination);
    const kept = same === undefined ? namesakes.slice(-1) : [];
    return {
      files: [...filesOf(plan, place), ...pointer.files],
      place,
      notes: [...kept.map((other) => keptNote(other, place)), ...pointer.notes],
    };
  },
};

/** It says which feature the user is working on, and that is theirs to change. */
function pointerTo(place: string, destination: Destination) {
  const present = destination.read(POINTER);
  const text = `${JSON.stringify({ feature_directory: place }, null, 2)}\n`;
  if (present === undefined) return { files: [{ path: POINTER, text }], notes: [] };
  const note = `${POINTER} is kept as it is. To work on this feature, set its feature_directory to "${place}".`;
  return { files: [], notes: present.includes(`${place}"`) ? [] : [note] };
}

function filesOf(plan: Plan, place: string): ExportedFile[] {
  const packages = inWorkOrder(plan);
  return [
    { path: `${place}/spec.md`, text: spec(plan, packages) },
    { path: `${place}/plan.md`, text: implementation(plan) },
    { path: `${place}/tasks.md`, text: tasks(plan, packages) },
  ];
}

function spec(plan: Plan, packages: WorkPackage[]): string {
  const { intent, brief, features } = plan;
  const stories = packages.flatMap(({ id, title, scope, acceptance_criteria }, at) => [
    `### User Story ${at + 1} - ${plain(`${title} (${id})`)}`,
    paragraphs(scope),
    ...titled("**Acceptance Scenarios**:", list(acceptance_criteria.map(plain))),
  ]);
  const requirements = features.map(
    ({ title }, at) => `**FR-${threeDigits(at + 1)}**: ${plain(title)}`,
  );
  return markdownOf(
    notes(
      `# Feature Specification: ${plain(intent.title)}`,
      provenance(plan),
      paragraphs(brief.problem),
      ...bounds(brief),
      "## User Scenarios & Testing",
      ...(stories.length > 0 ? stories : [NOTHING_TO_BUILD]),
      ...titled("## Requirements", list(requirements)),
      ...titled("## Success Criteria", paragraphs(brief.outcome)),
    ),
  );
}

function implementation(plan: Plan): string {
  const workstreams = plan.workstreams.flatMap(({ id, title, summary, packages }) => [
    `### ${plain(`${id}: ${title}`)}`,
    paragraphs(summary),
    list(packages.map((each) => plain(`${each.id}: ${each.title}`))),
  ]);
  return markdownOf(
    notes(
      `# Implementation Plan: ${plain(plan.intent.title)}`,
      "## Summary",
      ...preface(plan),
      ...leftOut(plan),
      ...(workstreams.length > 0
        ? ["## Workstreams", "Each package's approach, files and citations are in tasks.md."]
        : []),
      ...workstreams,
      ...planningCheck(plan),
    ),
  );
}

function tasks(plan: Plan, packages: WorkPackage[]): string {
  let count = 0;
  const phases = packages.flatMap((each, at) =>
    packageBlocks(withAnItem(each), plan.features, {
      heading: `## Phase ${at + 1}: ${plain(`${each.id}: ${each.title}`)}`,
      item: () => `T${threeDigits(++count)} [US${at + 1}] `,
    }),
  );
  const title = `# Tasks: ${plain(plan.intent.title)}`;
  return markdownOf([...notes(title, phases.length > 0 ? "" : NOTHING_TO_BUILD), ...phases]);
}

function threeDigits(number: number): string {
  return String(number).padStart(3, "0");
}
