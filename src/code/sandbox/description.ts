import { promptText } from "../../base/text/prompt.ts";
import { type Limits, megabytes } from "./limits.ts";
import { ROOT, type SandboxKind } from "./shell.ts";

/** What a model is told of its sandbox. */
export function describeSandbox(kind: SandboxKind, network: boolean, limits: Limits): string {
  const values: Record<string, string | number> = {
    root: ROOT,
    network: network ? "The user has opened the network." : "There is no network.",
    seconds: limits.seconds,
    memory: megabytes(limits.memoryBytes),
    scratch: megabytes(limits.scratchBytes),
    output: limits.stdoutBytes,
    processes: limits.processes,
  };
  return [`sandbox-${kind}`, "sandbox"]
    .map((name) => promptText(name, import.meta.url, values))
    .join("\n\n");
}
