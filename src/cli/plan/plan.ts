import { badInput } from "../../base/errors.ts";
import { plan, resumePlan, revisePlan } from "../../local/plan/plan.ts";
import { previewPlan } from "../../local/plan/preview.ts";
import type { PlannerOptions, PlanResult } from "../../local/plan/run.ts";
import { submitPlan } from "../../local/plan/submit.ts";
import { planAsMarkdown } from "../../plan/markdown.ts";
import { type Context, repositoryOptions } from "../context.ts";
import { CHECK_NOTE, describeRequests, describeTotal } from "../dry-run.ts";
import { readIntent, readUserText } from "../input.ts";
import { bold } from "../style.ts";
import { describePlan, nextSteps } from "./view.ts";

export interface PlanFlags {
  intentFile?: string;
  out?: string;
  check?: string | false;
  newProject?: boolean;
  maxRequests?: string;
  revise?: string;
  planAnyway?: string[];
  plan?: string;
  resume?: string | true;
  again?: boolean;
  submit?: string;
  dryRun?: boolean;
  markdown?: boolean;
}

export async function runPlan(context: Context, words: string[], flags: PlanFlags): Promise<void> {
  const { terminal } = context;
  if (flags.dryRun) return runDry(context, words, flags);
  const result = await planned(context, words, flags);
  terminal.result(result, () =>
    flags.markdown
      ? [planAsMarkdown(result)]
      : [
          ...describePlan(result, terminal.columns, { inFull: false }),
          ...nextSteps(context, result),
        ],
  );
}

async function planned(context: Context, words: string[], flags: PlanFlags): Promise<PlanResult> {
  const { terminal } = context;
  const { check, out, newProject } = flags;
  const options = plannerOptions(context, flags);

  if (flags.resume !== undefined) {
    if (words.length > 0) throw misuse("--resume continues a plan, and so takes no intent.");
    return resumePlan(flags.resume === true ? flags.plan : flags.resume, options);
  }

  if (flags.revise !== undefined || flags.planAnyway !== undefined) {
    if (words.length > (flags.plan === undefined ? 1 : 0))
      throw misuse("A revision takes no intent. Put the whole change in quotes after --revise.");

    return revisePlan(flags.plan ?? words[0] ?? "latest", {
      ...options,
      check,
      change: flags.revise === "-" ? await readUserText("-", "revision", terminal) : flags.revise,
      planAnyway: flags.planAnyway?.flatMap((numbers) => numbers.split(",")).map(Number),
    });
  }

  if (flags.submit === "-" && (words[0] === "-" || flags.intentFile === "-"))
    throw misuse("The intent and the plan can't both come from stdin.");
  if (flags.plan !== undefined && flags.submit === undefined)
    throw misuse(
      "--plan names the plan to change, and goes with --revise, --plan-anyway or --submit.",
    );
  const intent = await readIntent(words, flags.intentFile, terminal);
  if (flags.submit === undefined) return plan(intent, { ...options, check, out, newProject });
  const submitted = await readUserText(flags.submit, "plan", terminal);
  return submitPlan(intent, submitted, { ...options, check, out, replaces: flags.plan });
}

async function runDry(context: Context, words: string[], flags: PlanFlags): Promise<void> {
  const { terminal } = context;
  const { check, out, newProject } = flags;
  const intent = await readIntent(words, flags.intentFile, terminal);
  const options = { ...plannerOptions(context, flags), check, out, newProject };
  const preview = await previewPlan(intent, options);
  terminal.result(preview, () => [
    ...describeRequests(preview, (name) =>
      ["brief", "draft"].includes(name) ? `the ${name}, without the answers before it` : CHECK_NOTE,
    ),
    bold(`Nothing was sent. ${describeTotal(preview)}`),
    `With that draft, there are at most ${preview.max_requests} drafts and readings, each about as long, and then a request for each package's items.`,
  ]);
}

function plannerOptions(context: Context, { maxRequests, again }: PlanFlags): PlannerOptions {
  return {
    ...repositoryOptions(context),
    model: context.flags.model,
    maxRequests: maxRequests === undefined ? undefined : Number(maxRequests),
    again,
  };
}

function misuse(message: string): Error {
  return badInput("bad_usage", message, "`groundplan plan --help` has examples.");
}
