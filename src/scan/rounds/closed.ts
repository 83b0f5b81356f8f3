import { z } from "zod";
import { Scan } from "../schema.ts";
import { RoundPlanned } from "./schema.ts";

export const ROUND_FORMAT = 1;

/** A closed round. It holds all that a later comparison needs, even if its plans and commits are gone. */
export const ClosedRound = z.object({
  format: z.literal(ROUND_FORMAT),
  number: z.number().int().positive(),
  closed_at: z.iso.datetime(),
  planned: RoundPlanned,
  /** The code as it was planned against. Null if there was none yet. */
  baseline: Scan.pick({ git: true, dependencies: true, pipelines: true, digests: true }).nullable(),
});

export type ClosedRound = z.infer<typeof ClosedRound>;
