import { z } from "zod";

export const Usage = z.object({
  /** Requests that the model replied to. A rejected one costs nothing. */
  requests: z.number(),
  input_tokens: z.number(),
  output_tokens: z.number(),
  /** The provider gave no count, so these figures are our own. */
  estimated: z.boolean(),
});
