import { badInput } from "../../base/errors.ts";
import {
  divergences,
  drift,
  priorRound,
  reconciliation,
  unplannedChanges,
} from "../round/sections.ts";
import type { Envelope } from "../schema.ts";
import {
  corrections,
  coverage,
  dependencyDelta,
  dropped,
  size,
  uncommitted,
  webSearches,
} from "./measured-sections.ts";
import { judged, type Section, type SectionOf, summary, unknownBlocks } from "./sections.ts";

const commands = judged("Commands", "Use these, and don't guess at others.", "commands");
const entrypoints = judged("Entry points", "Execution begins here.", "entrypoints");
const implemented = judged(
  "What is implemented",
  "Build on these, and don't build them again. Only `complete` means finished.",
  "implemented",
);
const loadBearing = judged(
  "Load-bearing files",
  "Much depends on these: keep their contracts, or change their consumers too. The files and their consumers are measured.",
  "load_bearing",
);
const conventions = judged("Conventions", "New code follows these.", "conventions");
const integrations = judged(
  "Integrations",
  "Outside services in use. Go through the client that is there, and provide the variables.",
  "integrations",
);
const pipelines = judged("Pipelines", "How the code is checked and shipped today.", "pipelines");
const risks = judged(
  "Change risks",
  "Read these before you change anything or propose a swap.",
  "change_risks",
);

/** Each reader gets just the sections that they need. `full` is in the order a newcomer reads. */
const VIEWS = {
  full: [
    summary,
    size,
    judged(
      "Languages and frameworks",
      "What you need to know to work here.",
      "languages",
      "frameworks",
    ),
    commands,
    entrypoints,
    judged("Where things are", "The folders to know first.", "layout"),
    judged("How it works", "The main flow. Read these files in this order.", "walkthrough"),
    implemented,
    priorRound,
    reconciliation,
    unplannedChanges,
    divergences,
    drift,
    loadBearing,
    conventions,
    risks,
    judged(
      "Security",
      "Observations from part of the code, and no audit.",
      "security_observations",
    ),
    integrations,
    pipelines,
    judged("API surface", "The main ways in which other programs call it.", "api_surface"),
    judged("Environment variables", "Those that matter most to running it.", "env_vars"),
    judged("Dependencies", "Those that shape the code.", "dependencies"),
    dependencyDelta,
    judged("Other notes", "What fits nowhere else.", "other_notes"),
    unknownBlocks,
    corrections,
    webSearches,
    dropped,
    uncommitted,
    coverage,
  ],
  brief: [implemented, unplannedChanges],
  planner: [loadBearing, implemented, conventions, reconciliation, unplannedChanges, coverage],
  stack: [integrations, divergences, drift, dependencyDelta, risks],
  deploy: [integrations, pipelines, uncommitted],
  agent: [commands, entrypoints, conventions, integrations, risks],
} satisfies Record<string, SectionOf[]>;

export type ViewName = keyof typeof VIEWS;

export const VIEW_NAMES = Object.keys(VIEWS);

export function parseViewName(name: string): ViewName {
  if (isViewName(name)) return name;
  throw badInput(
    "view_not_found",
    `There is no view "${name}".`,
    `Choose one of: ${VIEW_NAMES.join(", ")}.`,
  );
}

function isViewName(name: string): name is ViewName {
  return Object.hasOwn(VIEWS, name);
}

/** Those that have anything in them. */
export function sectionsOf(envelope: Envelope, view: ViewName): Section[] {
  return VIEWS[view].map((section) => section(envelope)).filter(({ items }) => items.length > 0);
}
