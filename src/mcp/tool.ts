import { z } from "zod";
import type { Briefing } from "../check/briefing.ts";
import type { RepositoryOptions } from "../local/workspace.ts";

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  /** Clients cut this at 2 KB. */
  description: string;
  input: Input;
  /** It stores something. Clients may run the others without asking. */
  stores?: true;
  /** Gives text of any length: the server cuts it into pages. Of several texts, each starts one. */
  run(input: z.output<Input>, options: RepositoryOptions): Promise<string | string[]>;
}

export function tool<Input extends z.ZodObject>(definition: Tool<Input>): Tool {
  return definition;
}

export const Intent = z
  .string()
  .describe("What the user wants changed, in their own words. The first line is its title.");

export const Words = z
  .array(z.string())
  .optional()
  .describe(
    "Your own guesses at what this code calls it: synonyms, identifiers, library names. They count for more than the intent's words.",
  );

/** Clients are shown the form. The core judges what comes, as it forgives more and explains better. */
export function handedIn(schema: z.ZodObject, description: string): z.ZodUnknown {
  const { $schema: _, ...form } = z.toJSONSchema(schema, { io: "input" });
  return z.unknown().meta({ ...form, description });
}

export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** A heading over its lines, or nothing if there are none. */
export function section(heading: string, lines: readonly string[]): string {
  return lines.length > 0 ? [`${heading}:`, ...lines].join("\n") : "";
}

export function briefingAsText({ instructions, form, text }: Briefing): string {
  return paragraphs(
    "# Instructions",
    instructions,
    "# The form to hand in, as JSON. A key with no type holds a string.",
    form,
    text,
  );
}
