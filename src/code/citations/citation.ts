import { z } from "zod";

export const Citation = z.object({
  path: z.string(),
  start: z.number().int(),
  end: z.number().int(),
  quote: z.string(),
});

/** Lines count from 1, and both ends are included. */
export type Citation = z.infer<typeof Citation>;
