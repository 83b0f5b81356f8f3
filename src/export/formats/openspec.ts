import { plain } from "../../base/text/markdown.ts";
import { shortened } from "../../base/text/phrases.ts";
import { printable } from "../../base/text/printable.ts";
import {
  bounds,
  leftOut,
  list,
  notes,
  packageBlocks,
  paragraphs,
  planningCheck,
  preface,
} from "../../plan/markdown.ts";
import type { Plan, WorkPackage } from "../../plan/schema.ts";
import { markdownOf, NOTHING_TO_BUILD, notesUnder, provenance } from "../document.ts";
import { type ExportedFile, type Format, holdsAll } from "../format.ts";
import { firstUsable, kebabNameOf } from "../names.ts";
import { inWorkOrder, withAnItem } from "../work-order.ts";

const CHANGES = "openspec/changes";
/** OpenSpec's limits are 1,000 and 500. These leave room for our own words and for escapes. */
const MAX_WHY = 700;
const MAX_TITLE = 200;

/** One change. Each package is a requirement, and each of its criteria a scenario. */
export const openSpec: Format = {
  title: "OpenSpec",
  export(plan, destination) {
    const taken = ["archive", ...destination.list(CHANGES)];
    const usable = firstUsable(
      kebabNameOf(plan),
      (name) => !taken.includes(name) || holdsAll(destination, filesOf(plan, name)),
    );
    const { name } = usable;
    return { files: filesOf(plan, name), place: `${CHANGES}/${name}`, notes: usable.notes };
  },
};

function filesOf(plan: Plan, name: string): ExportedFile[] {
  const packages = inWorkOrder(plan);
  const changesBehaviour = packages.length > 0 && !["chore", "research"].includes(plan.intent.kind);
  const files = {
    ".openspec.yaml": `schema: spec-driven\n${changesBehaviour ? "" : "skip_specs: true\n"}`,
    "proposal.md": proposal(plan, packages),
    "design.md": notesUnder(
      "# Design",
      "## Context",
      ...preface(plan),
      ...leftOut(plan),
      ...planningCheck(plan),
    ),
    "tasks.md": tasks(plan, packages),
    ...(changesBehaviour && { [`specs/${name}/spec.md`]: spec(plan, packages) }),
  };
  return Object.entries(files).map(([path, text]) => ({
    path: `${CHANGES}/${name}/${path}`,
    text,
  }));
}

function proposal(plan: Plan, packages: WorkPackage[]): string {
  const { intent, brief } = plan;
  const problem = paragraphs(brief.problem || intent.title);
  return notesUnder(
    "# Proposal",
    "## Why",
    shortened(problem, MAX_WHY),
    provenance(plan),
    "Its context and citations are in design.md.",
    "## What Changes",
    plain(intent.title),
    paragraphs(brief.outcome),
    list(packages.map(({ id, title }) => plain(`${id}: ${title}`))) || NOTHING_TO_BUILD,
    ...(problem.length > MAX_WHY ? ["## The problem in full", problem] : []),
    "## Impact",
    ...bounds(brief),
    "Each package's files are in tasks.md.",
  );
}

function tasks(plan: Plan, packages: WorkPackage[]): string {
  const groups = packages.flatMap((each, at) =>
    packageBlocks(withAnItem(each), plan.features, {
      heading: `## ${at + 1}. ${plain(`${each.id}: ${each.title}`)}`,
      item: (item) => `${at + 1}.${item + 1} `,
    }),
  );
  return markdownOf(groups.length > 0 ? groups : notes(NOTHING_TO_BUILD));
}

function spec({ intent, brief }: Plan, packages: WorkPackage[]): string {
  const requirements = packages.flatMap(({ id, title, acceptance_criteria }) => {
    const name = plain(shortened(title, MAX_TITLE));
    const criteria = acceptance_criteria.map(plain).filter(Boolean);
    return [
      `### Requirement: ${name} (${id})`,
      `The system SHALL provide the following, as its scenarios describe: ${name}`,
      ...(criteria.length > 0 ? criteria : [name]).flatMap((criterion, at) => [
        `#### Scenario: ${id}, criterion ${at + 1}`,
        list([`**WHEN** ${id} is delivered`, `**THEN** ${criterion}`]),
      ]),
    ];
  });
  const texts = [
    "## Purpose",
    `This capability holds the behaviour that was asked for as: ${plain(intent.title)}`,
    paragraphs(brief.outcome),
    "## ADDED Requirements",
    ...requirements,
  ];
  return printable(`${texts.filter(Boolean).join("\n\n")}\n`);
}
