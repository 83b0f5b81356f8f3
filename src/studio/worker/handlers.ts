import type { Handler } from "../jobs/running-job.ts";

/** Every kind of long work. A new kind is one line here, and `enqueue` where it starts. */
export const JOB_KINDS = {
  check: async () => (await import("../checks/run-check.ts")).runCheck,
  generate: async () => (await import("../work/planning/generate.ts")).runGenerate,
  readiness: async () => (await import("../work/readiness/run-readiness.ts")).runReadiness,
  scan: async () => (await import("../reviews/run-review.ts")).runScan,
  review: async () => (await import("../reviews/run-review.ts")).runReview,
  coding: async () => (await import("../coding/run-coding.ts")).runCoding,
  conversation: async () => (await import("../conversations/run-turn.ts")).runOpening,
  turn: async () => (await import("../conversations/run-turn.ts")).runTurn,
  run: async () => (await import("../pilot/advance.ts")).advanceRun,
} satisfies Record<string, () => Promise<Handler>>;

export type JobKind = keyof typeof JOB_KINDS;
