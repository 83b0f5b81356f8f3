import { z } from "zod";
import { capped, Count, Paths } from "../capped.ts";

/** The blocks that a scan gains once a round has been closed. */

export const DependencyChange = z.strictObject({
  source: z.string(),
  name: z.string(),
  change: z.enum(["added", "removed", "changed"]),
  from: z.string().optional(),
  to: z.string().optional(),
});

const Addition = z.strictObject({ name: z.string(), kind: z.enum(["dependency", "tool"]) });

/** What a round's plans set out to do. If it had several, each id begins with its plan's and a slash. */
export const RoundPlanned = z.strictObject({
  plans: z.array(z.strictObject({ id: z.string(), title: z.string() })),
  features: z.array(z.strictObject({ id: z.string(), title: z.string() })),
  packages: z.array(
    z.strictObject({
      id: z.string(),
      title: z.string(),
      /** The start of the package's scope. */
      scope: z.string(),
      features: z.array(z.string()),
      files: z.array(z.string()),
      adds: z.array(Addition),
    }),
  ),
});

export const PriorRound = z.strictObject({
  round: Count,
  ...RoundPlanned.shape,
  /** The commit at which it was planned. */
  since: z.string().nullable(),
  /** Newest first. Null if history no longer leads back there, or there is none. */
  commits: capped(z.strictObject({ id: z.string(), subject: z.string() })).nullable(),
  /** By content, so it holds whatever became of the history. */
  files: z.strictObject({ added: Paths, changed: Paths, removed: Paths }),
  dependencies: capped(DependencyChange).optional(),
  much_touched: z.array(z.string()),
  /** Folders with changed code that no package named, the largest first. */
  unplanned_areas: capped(
    z.strictObject({
      area: z.string(),
      added: Count,
      changed: Count,
      removed: Count.optional(),
      paths: z.array(z.string()),
    }),
  ),
});

export const PlanDrift = z.strictObject({
  found: z.array(
    Addition.extend({ source: z.string(), by: z.enum(["manifest", "import", "pipeline", "file"]) }),
  ),
  /** Planned additions with no match in what was added since the plan. */
  planned_unmatched: z.array(Addition),
  /** Those of the unmatched that a file already named before the plan. */
  there_before: z.array(z.strictObject({ name: z.string(), source: z.string() })).optional(),
  /** Only those that came in since the round was planned. */
  declared_not_planned: z.array(z.strictObject({ name: z.string(), source: z.string() })),
});

export type DependencyChange = z.infer<typeof DependencyChange>;
export type RoundPlanned = z.infer<typeof RoundPlanned>;
export type PriorRound = z.infer<typeof PriorRound>;
export type PlanDrift = z.infer<typeof PlanDrift>;
