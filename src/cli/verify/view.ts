import { oneLine } from "../../base/text/phrases.ts";
import type { Change } from "../../code/repo/history/changes.ts";
import { describeOrigin } from "../../code/repo/origin.ts";
import type { VerifyResult } from "../../local/verify.ts";
import type { JudgedCriterion } from "../../verify/criteria.ts";
import { changesPlannedAs } from "../../verify/footprint.ts";
import type { VerifiedPackage } from "../../verify/verify.ts";
import { caveats, CRITERION_VERDICTS, headline, progressOf } from "../../verify/wording.ts";
import { section } from "../check/view.ts";
import { describeCitation } from "../citation.ts";
import { bold, dim, green, place, red, table, wrap, yellow } from "../style.ts";

const COLOURS = { met: green, not_met: red, cant_tell: yellow };
const BASES = { base: "from --base", plan: "the plan's commit", merge_base: "the merge base" };

export function describeVerification(result: VerifyResult, columns: number): string[] {
  const { as_planned, packages, unplanned, findings, changes, base, model } = result;
  const since =
    base.commit === null
      ? "no code at all"
      : `${base.commit.slice(0, 7)}, ${BASES[base.chosen_by]}`;
  const isJudged = packages.some(({ criteria }) => criteria.length > 0);
  return [
    bold((as_planned ? green : yellow)(headline(result))),
    ...packages.flatMap((each) => describePackage(each, changes, columns)),
    ...section(
      "Changed, and in no package",
      table(changes.filter(({ path }) => unplanned.includes(path)).map(changeRow), "  "),
    ),
    ...section(
      "New code that repeats what is there",
      findings.flatMap(({ message, evidence }) => [
        wrap("  • ", message, columns),
        ...evidence.flatMap((cited) =>
          describeCitation(cited, { indent: "    ", columns, mostLines: 4 }),
        ),
      ]),
    ),
    "",
    ...[
      ...caveats(result),
      ...(isJudged ? [`The files are measured. The criteria are the opinion of ${model}.`] : []),
      `${describeOrigin(result)}, against ${since}`,
    ].map((line) => dim(wrap("", line, columns))),
  ];
}

function describePackage(each: VerifiedPackage, changes: Change[], columns: number): string[] {
  const { id, title, touched, untouched, criteria } = each;
  const done = new Set(touched.flatMap((planned) => changesPlannedAs(planned, changes)));
  const rows = [
    ...[...done].map(changeRow),
    ...untouched.map((path) => [red("untouched"), place(path), ""]),
  ];
  return [
    "",
    `${id === "plan" ? "" : `${dim(id)} `}${bold(oneLine(title))} ${dim(`· ${progressOf(each)}`)}`,
    ...table(rows, "  "),
    ...criteria.flatMap((criterion) => describeCriterion(criterion, columns)),
  ];
}

function changeRow({ how, path, from }: Change): string[] {
  return [dim(how), place(path), from === undefined ? "" : dim(`from ${oneLine(from)}`)];
}

function describeCriterion(judged: JudgedCriterion, columns: number): string[] {
  const { criterion, verdict, reason, citations } = judged;
  return [
    "",
    wrap(`  ${COLOURS[verdict](CRITERION_VERDICTS[verdict])}${dim(":")} `, criterion, columns),
    dim(wrap("    ", reason, columns)),
    ...citations.flatMap((cited) =>
      describeCitation(cited, { indent: "    ", columns, mostLines: 3 }),
    ),
  ];
}
