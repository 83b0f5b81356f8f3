/** Options and help text that several commands share. */

export const INTENT = [
  "[intent...]",
  "what should change, in your own words or as an issue's address; - reads it from stdin",
] as const;
export const INTENT_FILE = ["--intent-file <file>", "read the intent from a file"] as const;
export const MARKDOWN = ["--markdown", "print it as Markdown, to paste into an issue"] as const;

/** Examples for the end of a command's help, and of each of its subcommands'. */
export function examples(...commands: string[]): ["afterAll", string] {
  const lines = commands.map((command) => `  groundplan ${command}`);
  return ["afterAll", `\nExamples:\n${lines.join("\n")}`];
}

export const WORDS = [
  "--words <a,b>",
  "what the code may call it; these count for more than the intent's words",
  (given: string, earlier: string[] | undefined): string[] => [
    ...(earlier ?? []),
    ...given.split(","),
  ],
] as const;
