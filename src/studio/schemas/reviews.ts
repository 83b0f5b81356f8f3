import { z } from "zod";
import { Envelope } from "../../review/schema.ts";
import { Scan } from "../../scan/schema.ts";
import { Job, Person, text, Time } from "./fields.ts";

const Names = z.array(z.string());

export const StoredScan = z.object({
  scan: Scan.describe("With `graph.edges`. Its `delta` is what changed since last time."),
  branch: z.string().nullable(),
  commit: z.string().nullable(),
  dirty: z.boolean(),
  made_at: Time,
  link_prefix: z
    .string()
    .nullable()
    .describe("Put a path after this for its page on the host. Null for a folder."),
});

export const StoredReview = z.object({
  review: Envelope.shape.review,
  commit: z.string().nullable(),
  difference: z.object({ added: Names, changed: Names, removed: Names }).nullable(),
  made_at: Time,
  made_by: Person.nullable(),
});

export const Notice = z
  .object({
    model: z.string().nullable(),
    destination: z.string().nullable(),
    evidence_tokens: z.number().nullable().describe("Known once there is a scan."),
    text: z.string(),
  })
  .describe("What a review would send, and where. Null fields mean that nothing would be.");

export const Repository = z
  .object({
    scan: StoredScan.nullable(),
    review: StoredReview.nullable(),
    notice: Notice,
    reviews_enabled: z.boolean(),
    job: Job.nullable().describe("The latest scan, review or correction."),
  })
  .describe("All that a repository's page shows.");

export const Evidence = z
  .object({ text: z.string().nullable() })
  .describe("The text that a review would show a model, as of the latest scan.");

export const ReviewInput = z.object({
  modify: text(4000).min(1).optional().describe("A correction to make to the stored review."),
  again: z
    .boolean()
    .optional()
    .describe("Have everything judged anew, even if the code is unchanged."),
});

export type StoredScan = z.infer<typeof StoredScan>;
export type StoredReview = z.infer<typeof StoredReview>;
export type Notice = z.infer<typeof Notice>;
export type Repository = z.infer<typeof Repository>;
export type Evidence = z.infer<typeof Evidence>;
export type ReviewInput = z.infer<typeof ReviewInput>;
