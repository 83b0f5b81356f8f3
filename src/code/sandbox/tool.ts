import { z } from "zod";

/** The one tool that a model is given. A sandbox's own `description` says what works in it. */
export const RUN_IN_REPOSITORY = {
  name: "run_in_repository",
  description:
    "Run one bash command line at the root of a sealed, read-only copy of the repository. " +
    "grep, find, sed and pipes work. It has no git history. Output is limited, so ask for few lines.",
  inputSchema: z.strictObject({
    command: z.string().min(1).describe("A bash command line."),
  }),
};
