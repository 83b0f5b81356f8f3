import { z } from "zod";
import { PlanPart, Planning } from "../../../plan/state.ts";

/** A plan that is not yet written, as plain JSON. Store it after each step to resume after a crash. */
export const PlanInProgress = z.object({
  studio_id: z.string(),
  intent_id: z.string(),
  parts: z.array(PlanPart),
  planning: Planning,
  /** What was stored at the start: the brief's version, and by key each workstream's and package's. */
  base: z.object({ brief: z.number(), versions: z.record(z.string(), z.number()) }),
});
export type PlanInProgress = z.infer<typeof PlanInProgress>;
