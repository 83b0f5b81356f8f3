import { readdirSync, readFileSync, statSync } from "node:fs";
import type { ExceededLimit, Limits } from "../limits.ts";

/** The sandbox's first process, the supervisor and its two pipes. */
const OUR_OWN_PROCESSES = 4;

/**
 * Whether a sandbox's processes are together over a limit. The kernel limits memory only for each
 * process, short of control groups, which few users may make.
 */
export function exceededLimitIn(firstProcess: number, limits: Limits): ExceededLimit | undefined {
  const table = `/proc/${firstProcess}/root/proc`;
  const processes = processesIn(table);
  if (processes.length - OUR_OWN_PROCESSES > limits.processes) return "processes";
  const bytes = processes.reduce((sum, id) => sum + memoryOf(`${table}/${id}`), 0);
  return bytes > limits.memoryBytes ? "memory" : undefined;
}

function processesIn(table: string): string[] {
  try {
    // Until the sandbox is set up, its root is still the host's.
    if (statSync(table).dev === statSync("/proc").dev) return [];
    return readdirSync(table).filter((name) => /^\d+$/.test(name));
  } catch {
    // It has just ended.
    return [];
  }
}

function memoryOf(entry: string): number {
  try {
    const status = readFileSync(`${entry}/status`, "latin1");
    const amounts = [...status.matchAll(/^(?:RssAnon|RssShmem|VmSwap):\s+(\d+) kB/gm)];
    return amounts.reduce((sum, [, kilobytes]) => sum + Number(kilobytes) * 1024, 0);
  } catch {
    return 0;
  }
}
