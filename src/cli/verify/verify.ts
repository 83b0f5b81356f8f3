import { verify } from "../../local/verify.ts";
import { type Context, repositoryOptions } from "../context.ts";
import { readUserText } from "../input.ts";
import { annotationsOf } from "./github.ts";
import { describeVerification } from "./view.ts";

export interface VerifyFlags {
  base?: string;
  package?: string[];
  tag?: string;
  format: "text" | "github";
}

export async function runVerify(
  context: Context,
  plan: string,
  { base, package: packages, tag, format }: VerifyFlags,
): Promise<void> {
  const { terminal, flags } = context;
  const source =
    plan === "-" ? { text: await readUserText("-", "plan", terminal) } : { path: plan };
  const options = { ...repositoryOptions(context), model: flags.model, base, packages, tag };
  const result = await verify(source, options);
  if (result.verdict === "not_as_planned") process.exitCode = 1;
  terminal.result(result, () =>
    format === "github" ? annotationsOf(result) : describeVerification(result, terminal.columns),
  );
}
