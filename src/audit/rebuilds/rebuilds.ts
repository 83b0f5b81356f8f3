import { type Controls, notice } from "../../base/progress.ts";
import { counted, shortened } from "../../base/text/phrases.ts";
import type { Citation } from "../../code/citations/citation.ts";
import { linesOfChunk } from "../../code/index/repository-index.ts";
import { definedOn } from "../../code/languages/definitions.ts";
import { pathOf } from "../../find/corpus.ts";
import type { FileClaim } from "../files/file-claims.ts";
import { type Finding, findingAt } from "../finding.ts";
import { citeLine, type Lookup } from "../names/lookup.ts";
import type { Claims } from "../reading/claims.ts";
import { knownProducts } from "./products.ts";
import type { Reader } from "./read-task.ts";
import { closestPassage, type Resemblance } from "./resemblance.ts";
import { buildingTasks, type Task } from "./tasks.ts";

interface Suspect extends Task, Resemblance {
  path: string;
}

/**
 * The thresholds for showing a match with no model. A model is also asked about weaker ones, as it can
 * dismiss them.
 */
const ALONE = { share: 0.25, weight: 1.5 };
const WITH_READER = { share: 0.1, weight: 0.8 };
/** Each costs two requests. */
const MAX_READ = 6;
/** Each is a search of the whole repository. */
const MAX_SEARCHED = 200;
const MAX_SUBJECT = 300;

/** Finds the tasks that set out to build what the code seems to do already. Always warnings. */
export async function rebuilds(
  lookup: Lookup,
  claims: Claims,
  files: readonly FileClaim[],
  controls: Controls & { reader?: Reader },
): Promise<Finding[]> {
  const { corpus } = lookup;
  const { reader } = controls;
  const all = buildingTasks(claims, files);
  const tasks = all.slice(0, MAX_SEARCHED);
  if (all.length > tasks.length)
    notice(
      controls,
      `Of ${counted(all.length, "task")} that build something, the first ${MAX_SEARCHED} were compared with the code. Audit the rest as a plan of their own.`,
    );
  const suspects = tasks
    .flatMap((task): Suspect[] => {
      const closest = closestPassage(corpus, task.about);
      return closest
        ? [{ ...task, ...closest, path: pathOf(corpus, corpus.index.fileOf[closest.chunk]!) }]
        : [];
    })
    .toSorted((a, b) => b.share * b.weight - a.share * a.weight);

  const toRead = reader ? suspects.filter((suspect) => reaches(suspect, WITH_READER)) : [];
  const read = toRead.slice(0, MAX_READ);
  if (toRead.length > read.length)
    notice(
      controls,
      `The model reads the ${MAX_READ} likeliest of ${counted(toRead.length, "task")} that may rebuild something. The rest are judged by search.`,
    );

  const findings: Finding[] = [];
  for (const suspect of read) {
    const { readTask } = await import("./read-task.ts");
    const found = await readTask(corpus, suspect.text, reader!, controls);
    if (found) findings.push(warning(suspect, found.message, found.evidence));
  }

  // Word matching can't tell editing a file from duplicating it, so skip the files that the plan names.
  const known = new Set(
    files.flatMap(({ action, matches }) =>
      action !== "create" && matches.length === 1 ? matches : [],
    ),
  );
  const strong = suspects.filter(
    (suspect) => !read.includes(suspect) && !known.has(suspect.path) && reaches(suspect, ALONE),
  );
  const texts = await lookup.lines(strong.map(({ path }) => path));
  for (const suspect of strong) {
    const passage = headOf(
      suspect.path,
      texts.get(suspect.path)!,
      linesOfChunk(corpus.index, suspect.chunk),
    );
    findings.push(
      warning(
        suspect,
        `${suspect.path} may do this already. That is judged by its words alone.`,
        passage,
      ),
    );
  }
  const judged = new Set([...read, ...strong].map(({ order }) => order));
  const unsuspected = tasks.filter(({ order }) => !judged.has(order));
  for (const { task, product, evidence } of await knownProducts(corpus, unsuspected))
    findings.push(
      warning(task, `The code deals with ${product} already, and may do this.`, evidence),
    );
  return findings;
}

function reaches({ share, weight }: Resemblance, bar: typeof ALONE): boolean {
  return share >= bar.share && weight >= bar.weight;
}

function warning(task: Task, message: string, evidence: Citation[]): Finding {
  const finding = findingAt(task, {
    kind: "rebuilds",
    severity: "warning",
    subject: task.text,
    message,
    evidence,
  });
  return { ...finding, subject: shortened(finding.subject, MAX_SUBJECT) };
}

/** The first lines of the definition in a passage. */
function headOf(
  path: string,
  lines: string[],
  { start, end }: { start: number; end: number },
): Citation[] {
  const passage = lines.slice(start - 1, end);
  const head = Math.max(
    0,
    passage.findIndex((line) => definedOn(path, line) !== undefined),
  );
  const quote = passage
    .slice(head, head + 4)
    .join("\n")
    .trimEnd();
  if (quote === "") return [];
  return [
    quote.length > 600
      ? citeLine(path, lines, start + head)
      : { path, start: start + head, end: start + head + quote.split("\n").length - 1, quote },
  ];
}
