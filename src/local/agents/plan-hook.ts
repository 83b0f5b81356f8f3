import { join } from "node:path";
import type { Finding } from "../../audit/finding.ts";
import { audit } from "../audit.ts";
import { openHome, type RepositoryOptions } from "../workspace.ts";
import { shouldSendBack } from "./sent-back.ts";

export interface ProposedPlan {
  /** The planner's conversation. */
  session: string;
  plan: string;
}

/** Audits a plan that an agent is about to show, with no model, and says whether to send it back for revision. */
export async function auditProposedPlan(
  { session, plan }: ProposedPlan,
  options: RepositoryOptions,
): Promise<{ errors: Finding[]; goes_back: boolean }> {
  const { findings } = await audit({ text: plan }, { ...options, model: false });
  const errors = findings.filter(({ severity }) => severity === "error");
  const folder = join((await openHome(options)).home.dataDir, "sent-back");
  return {
    errors,
    goes_back: shouldSendBack(folder, { session, plan, hasErrors: errors.length > 0 }),
  };
}
