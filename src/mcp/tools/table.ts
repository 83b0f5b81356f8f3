import type { Tool } from "../tool.ts";
import { auditPlanTool } from "./audit-plan.ts";
import { describeCodebase } from "./describe-codebase.ts";
import { findCode } from "./find-code.ts";
import { gatherEvidenceTool } from "./gather-evidence.ts";
import { gatherReviewEvidenceTool } from "./gather-review-evidence.ts";
import { runInRepository } from "./run-in-repository.ts";
import { submitPlanTool } from "./submit-plan.ts";
import { submitReading } from "./submit-reading.ts";
import { submitReviewTool } from "./submit-review.ts";
import { traceTool } from "./trace.ts";
import { verifyWorkTool } from "./verify-work.ts";

/** In the order in which an agent needs them. */
export const TOOLS: readonly Tool[] = [
  gatherEvidenceTool,
  traceTool,
  submitReading,
  auditPlanTool,
  submitPlanTool,
  verifyWorkTool,
  findCode,
  runInRepository,
  describeCodebase,
  gatherReviewEvidenceTool,
  submitReviewTool,
];
