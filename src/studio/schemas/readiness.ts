import { z } from "zod";

export const ScopeReview = z.object({
  verdict: z.enum(["sound", "needs_work"]),
  reason: z.string(),
  changes: z.array(z.string()).describe("What would make it sound. Empty if it is."),
});

export const EntryReview = z.object({
  entry: z.string().describe("The Definition of Ready's own words."),
  verdict: z.enum(["met", "not_met", "cant_tell"]),
  reason: z.string(),
});

/** Two reviewers' opinions. Code decides `passed`: a sound scope, and every entry met. */
export const Readiness = z.object({
  passed: z.boolean(),
  scope: ScopeReview,
  ready: z.array(EntryReview),
});

export type ScopeReview = z.infer<typeof ScopeReview>;
export type EntryReview = z.infer<typeof EntryReview>;
export type Readiness = z.infer<typeof Readiness>;
