import { randomBytes } from "node:crypto";
import type { Controls } from "../../base/progress.ts";
import { loadTokenCounter } from "../../base/text/tokens.ts";
import type { Reader } from "../../check/check.ts";
import { explorerPrompt } from "../../check/deep.ts";
import type { PreviewedRequest } from "../../model/preview.ts";
import type { Workspace } from "../workspace.ts";

/** Gives a deep check's reader a sandbox, which is made meanwhile and removed afterwards. */
export async function withDepth<T>(
  reader: Reader,
  steps: number,
  workspace: Workspace,
  { signal }: Controls,
  use: (reader: Reader) => Promise<T>,
): Promise<T> {
  if (reader.by !== "model" || steps === 0) return use(reader);
  const { openSandbox, removeSandbox } = await import("../../code/sandbox/sandbox.ts");
  const { sandboxOptions } = await import("../explore.ts");
  const options = sandboxOptions(workspace);
  const owner = `check-${randomBytes(4).toString("hex")}`;
  const done = new AbortController();
  const controls = { signal: signal ? AbortSignal.any([signal, done.signal]) : done.signal };
  const sandbox = openSandbox(workspace.snapshot, { ...options, owner }, controls);
  try {
    return await use({ ...reader, depth: { sandbox, steps } });
  } finally {
    done.abort();
    await removeSandbox(options.directory, owner);
  }
}

/** A deep check's first step comes between the two requests, and has the second one's excerpts. */
export async function withExploring(
  requests: PreviewedRequest[],
  steps: number,
  workspace: Workspace,
): Promise<PreviewedRequest[]> {
  if (steps === 0) return requests;
  const { sandboxSpecOf } = await import("../../code/sandbox/sandbox.ts");
  const { sandboxOptions } = await import("../explore.ts");
  const system = explorerPrompt(steps, sandboxSpecOf(sandboxOptions(workspace)).description);
  const { prompt } = requests.at(-1)!;
  const tokens = (await loadTokenCounter())(system + prompt);
  return requests.toSpliced(-1, 0, { name: "exploration", system, prompt, tokens });
}
