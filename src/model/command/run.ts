import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { runLine } from "../../base/programs/run-line.ts";
import type { Program } from "../../base/settings/model-choice.ts";
import { causeOfExit, ENDLESS, ProgramFailure } from "./failure.ts";

const MAX_ANSWER = 4_000_000;
const MAX_COMPLAINT = 16_000;
/** The program must not get our keys and tokens, or the repository's path. */
const WITHHELD = /^(?:GROUNDPLAN_|(?:OLD)?PWD$|INIT_CWD$)/;
/** Even with its tools off, Claude Code attaches any file that the prompt names as `@path`. */
const PROMPT_AS_TEXT = { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1" };

/** Runs the user's shell line in an empty folder. */
export async function runProgram(
  { line, env }: Program,
  prompt: string,
  { signal, onText }: { signal: AbortSignal; onText?: (text: string) => void },
): Promise<string> {
  signal.throwIfAborted();
  const folder = mkdtempSync(join(tmpdir(), "groundplan-model-"));
  const endless = new AbortController();
  const passedOn = Object.entries(env).filter(([name]) => !WITHHELD.test(name));
  let [answer, complaint] = ["", ""];

  const exit = await runLine({
    line,
    folder,
    env: { ...Object.fromEntries(passedOn), ...PROMPT_AS_TEXT },
    input: prompt,
    signal: AbortSignal.any([signal, endless.signal]),
    onOutput(piece, stream) {
      if (stream === "stderr") complaint = (complaint + piece).slice(-MAX_COMPLAINT);
      else if (answer.length > MAX_ANSWER) endless.abort();
      else {
        answer += piece;
        onText?.(stripVTControlCharacters(piece));
      }
    },
  }).finally(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));

  signal.throwIfAborted();
  if (answer.length > MAX_ANSWER) throw new ProgramFailure(ENDLESS, "");
  if (exit.status === 0) return stripVTControlCharacters(answer);
  const words = stripVTControlCharacters(complaint.trim() || answer);
  throw new ProgramFailure(causeOfExit(exit.status, exit.signal), words);
}
