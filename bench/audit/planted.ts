import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { z } from "zod";
import type { Finding } from "../../src/audit/finding.ts";
import { audit } from "../../src/local/audit.ts";
import { printTable } from "../report.ts";
import { cloneOf } from "../search/cases.ts";

const Fault = z.object({
  kind: z.string(),
  line: z.number(),
  subject: z.string(),
  evidence: z.string().nullish(),
});
const Planted = z.object({ repo: z.string(), commit: z.string(), faults: z.array(Fault) });
type Fault = z.infer<typeof Fault>;

/** The plan has its case file's name, as Markdown, as text or as a folder. */
export function readPlanted(file: string): z.infer<typeof Planted> & { plan: string } {
  const plan = [".md", ".txt", ""]
    .map((ending) => file.replace(/\.json$/, ending))
    .find(existsSync);
  if (plan === undefined) throw new Error(`There is no plan beside ${file}.`);
  return { ...Planted.parse(JSON.parse(readFileSync(file, "utf8"))), plan };
}

export async function benchPlanted(
  files: string[],
  { clones, list }: { clones: string; list?: boolean },
): Promise<void> {
  const rows: string[][] = [];
  for (const file of files) {
    const { repo, commit, faults, plan } = readPlanted(file);
    const { findings, references_checked } = await audit(
      { path: plan },
      { repo: cloneOf(clones, repo), ref: commit, model: false },
    );
    const hit = (fault: Fault): Finding | undefined =>
      findings.find((finding) => isOf(fault, finding));
    const share = (some: Fault[], isFound: (fault: Fault) => boolean): string =>
      `${some.filter(isFound).length}/${some.length}`;
    const extra = findings.filter((finding) => !faults.some((fault) => isOf(fault, finding)));
    const measurable = faults.filter(({ kind }) => kind !== "rebuilds");
    rows.push([
      basename(plan),
      String(references_checked),
      share(measurable, (fault) => hit(fault)?.severity === "error"),
      share(
        faults.filter(({ evidence }) => evidence),
        (fault) => hit(fault)?.evidence.some(({ path }) => path === fault.evidence) ?? false,
      ),
      share(
        faults.filter(({ kind }) => kind === "rebuilds"),
        (fault) => hit(fault) !== undefined,
      ),
      ...["error", "warning"].map((level) =>
        String(extra.filter(({ severity }) => severity === level).length),
      ),
    ]);
    if (!list) continue;
    for (const fault of faults.filter(
      (each) => hit(each)?.severity !== (each.kind === "rebuilds" ? "warning" : "error"),
    ))
      console.log(
        `${basename(plan)}:${fault.line} ${hit(fault) ? "only warned of" : "missed"} ${fault.kind} ${fault.subject}`,
      );
    for (const { line, severity, message } of extra)
      console.log(`${basename(plan)}:${line} extra ${severity}: ${message}`);
  }
  printTable(
    [
      "Plan",
      "References",
      "Faults found",
      "Right file cited",
      "Rebuilds",
      "False errors",
      "Other warnings",
    ],
    rows,
  );
}

function isOf({ kind, line, subject }: Fault, finding: Finding): boolean {
  return (
    finding.kind === kind &&
    finding.line === line &&
    (kind === "rebuilds" || finding.subject.endsWith(subject))
  );
}
