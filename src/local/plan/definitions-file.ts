import { existsSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { z } from "zod";
import { isLink } from "../../base/disk/links.ts";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import { badInput, type GroundplanError, messageOf } from "../../base/errors.ts";
import { isRecord, redactedJson } from "../../base/guard/redacted-json.ts";
import { parseYaml } from "../../base/text/yaml.ts";
import { DEFAULT_DEFINITIONS, Definitions } from "../../plan/definitions.ts";
import { describeIssues } from "../../plan/parse.ts";
import type { ProjectFolder } from "../project-folder.ts";
import { prepareFolder, textOf } from "./plans-folder.ts";

const HEADER = `# What the planners are told about this project's work: the Definition of Ready, the
# Definition of Done and the sizing rules. A part that you delete goes back to its default.
`;

const FORMAT = 1;
const DefinitionsFile = Definitions.extend({ format: z.literal(FORMAT).optional() });

export function definitionsFile({ folder }: ProjectFolder): string {
  return join(folder, "definitions.yaml");
}

export function loadDefinitions(project: ProjectFolder): Definitions {
  const file = definitionsFile(project);
  if (!existsSync(file)) return DEFAULT_DEFINITIONS;
  if (isLink(file) || (project.supplied && isLink(project.folder)))
    throw unusable(file, "it is reached through a symbolic link");
  const text = textOf(file);
  if (typeof text !== "string") throw unusable(file, text.problem);

  const content = contentOf(text, file) ?? {};
  if (isRecord(content) && Number(content.format) > FORMAT)
    throw badInput(
      "definitions_too_new",
      `${file} was made by a later version of Groundplan.`,
      "Upgrade Groundplan.",
    );
  const parsed = DefinitionsFile.safeParse(content);
  if (!parsed.success) throw unusable(file, describeIssues(parsed.error));
  const { ready, done, sizing } = parsed.data;
  return { ready, done, sizing };
}

/** Writes the defaults for the user to edit, unless there is a file already. */
export function writeDefinitions(project: ProjectFolder): void {
  const file = definitionsFile(project);
  prepareFolder(project.folder, project.supplied ? [project.folder] : []);
  if (existsSync(file)) return;
  const text = stringify({ format: FORMAT, ...DEFAULT_DEFINITIONS }, { lineWidth: 0 });
  writeAtomically(file, HEADER + text, { shared: project.supplied });
}

function contentOf(text: string, file: string): unknown {
  try {
    return redactedJson(parseYaml(text, { keysOnce: true }), { byName: false });
  } catch (error) {
    throw unusable(file, messageOf(error));
  }
}

function unusable(file: string, problem: string): GroundplanError {
  return badInput(
    "definitions_invalid",
    `${file} can't be used: ${problem}.`,
    "Fix it, or delete it to have the defaults. Put an entry that holds a colon in quotes.",
  );
}
