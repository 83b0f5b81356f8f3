import { createInterface } from "node:readline";
import { GroundplanError } from "../../base/errors.ts";
import {
  assertCorrectable,
  review,
  type ReviewOptions,
  type ReviewResult,
} from "../../local/review/review.ts";
import { reportFailure } from "../failure.ts";
import type { Terminal } from "../terminal.ts";

interface Keyboard {
  input: NodeJS.ReadableStream;
  /** Where the prompt goes. */
  output: NodeJS.WritableStream;
}

/** Takes one correction after another. Each is stored at once, so leaving loses nothing. */
export async function converse(
  { terminal, keyboard }: { terminal: Terminal; keyboard: Keyboard },
  options: ReviewOptions,
  describe: (result: ReviewResult) => string[],
): Promise<void> {
  await assertCorrectable(options);
  terminal.warn(
    "What is wrong or missing in the review? Each line is one request. An empty line ends.",
  );

  // Leaves line editing to the terminal, so that Ctrl-C still sends SIGINT and stops a request.
  const input = createInterface({
    input: keyboard.input,
    terminal: false,
    signal: terminal.signal,
  });
  const prompt = (): boolean => keyboard.output.write("> ");
  try {
    prompt();
    for await (const line of input) {
      if (line.trim() === "") break;
      try {
        const result = await review({ ...options, modify: line });
        terminal.result(result.envelope, () => [...describe(result), ""]);
        process.exitCode = 0;
      } catch (error) {
        if (!(error instanceof GroundplanError) || terminal.signal.aborted) throw error;
        process.exitCode = reportFailure(error, terminal, { json: false });
      }
      prompt();
    }
  } finally {
    input.close();
  }
}
