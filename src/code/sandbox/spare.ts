import type { ChildProcess } from "node:child_process";

const KEPT_FOR_MS = 5 * 60_000;

/** A process that is started ahead of the next command. It never keeps this program from exiting. */
export interface Spare {
  /** `purpose` names the commands that it can serve. It replaces any other. */
  keep: (child: ChildProcess, purpose?: string) => void;
  take: (purpose?: string) => ChildProcess | undefined;
}

interface Handle {
  ref: () => void;
  unref: () => void;
}

export function createSpare(kill: (child: ChildProcess) => void): Spare {
  let waiting: { child: ChildProcess; purpose?: string; expiry: NodeJS.Timeout } | undefined;

  function release(): ChildProcess | undefined {
    const child = waiting?.child;
    clearTimeout(waiting?.expiry);
    waiting = undefined;
    return child;
  }
  function discard(): void {
    const child = release();
    if (child) kill(child);
  }

  return {
    keep(child, purpose) {
      discard();
      for (const handle of handlesOf(child)) handle.unref();
      waiting = { child, purpose, expiry: setTimeout(discard, KEPT_FOR_MS).unref() };
    },
    take(purpose) {
      const child = waiting?.purpose === purpose ? release() : undefined;
      if (child?.exitCode !== null || child.signalCode !== null) return undefined;
      for (const handle of handlesOf(child)) handle.ref();
      return child;
    },
  };
}

function handlesOf(child: ChildProcess): Handle[] {
  const all: (object | null | undefined)[] = [child, child.channel, ...child.stdio];
  return all.filter((handle): handle is Handle => Boolean(handle && "unref" in handle));
}
