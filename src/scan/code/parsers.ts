import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { messageOf } from "../../base/errors.ts";
import type { FileFacts } from "../../code/languages/facts.ts";
import type { Unparsed } from "../../code/languages/parse.ts";

export interface Parsers {
  /** How many files can be parsed at once. */
  lanes: number;
  parse: (path: string, text: string) => Promise<FileFacts | Unparsed>;
  close: () => Promise<void>;
}

const WORKER = new URL("parse-worker.js", import.meta.url);
/** Each thread compiles the grammars for itself, which a few files don't repay. */
const FILES_PER_THREAD = 150;
const MAX_THREADS = 6;
/** The parser keeps its own deadline. This one is for a grammar that never returns to it. */
const THREAD_LIMIT_MS = 30_000;

/** A thread that crashes or hangs is replaced, and costs only the file that it had. */
export async function openParsers(fileCount: number): Promise<Parsers> {
  // Node can't start a thread from TypeScript, so the sources parse in this one.
  if (!existsSync(WORKER)) {
    const { parseFile } = await import("../../code/languages/parse.ts");
    return { lanes: 1, parse: parseFile, close: () => Promise.resolve() };
  }

  const { Tinypool } = await import("tinypool");
  const lanes = Math.min(
    MAX_THREADS,
    availableParallelism(),
    Math.ceil(fileCount / FILES_PER_THREAD),
  );
  const pool = new Tinypool({
    filename: WORKER.href,
    minThreads: lanes,
    maxThreads: lanes,
    execArgv: [],
  });
  return {
    lanes,
    async parse(path, text) {
      const signal = AbortSignal.timeout(THREAD_LIMIT_MS);
      try {
        // oxlint-disable-next-line typescript/no-unsafe-return -- It is what parse-worker.ts returns.
        return await pool.run([path, text], { signal });
      } catch (error) {
        await pool.recycleWorkers();
        return {
          problem: signal.aborted
            ? "took too long to parse"
            : `the parser failed (${messageOf(error)})`,
          isTransient: true,
        };
      }
    },
    close: () => pool.destroy(),
  };
}
