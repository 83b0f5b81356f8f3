import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Command } from "commander";
import fc from "fast-check";
import { messageOf } from "../src/base/errors.ts";
import { type RepositoryIndex, withIndex } from "../src/code/index/repository-index.ts";
import { openWorkspace } from "../src/local/workspace.ts";
import { grown, type Mutation, mutationsOf } from "../test/faults/mutations.ts";
import { crashOf, type Parser, PARSERS, REPOSITORY } from "../test/faults/parsers.ts";
import { printTable, progress } from "./report.ts";

const command = new Command("npm run bench:fuzz --")
  .description("Feed each parser mutated input, and report crashes and more than linear time.")
  .argument("[parser]", "only those whose name holds this")
  .option("--runs <count>", "inputs for each parser", Number, 1000)
  .option("--seed <number>", "for other inputs", Number, 1)
  .parse();
const { runs, seed } = command.opts<{ runs: number; seed: number }>();

const SMALL = 8000;
/** Time that grows with the square is 100 times as long. Caches and the collector blur the 10. */
const STEEPEST = 35;
/** Of this many inputs, the slowest is tried at ten times the size. */
const BATCH = 25;

const root = mkdtempSync(join(tmpdir(), "groundplan-fuzz-"));
for (const [path, text] of Object.entries(REPOSITORY)) {
  mkdirSync(dirname(join(root, "code", path)), { recursive: true });
  writeFileSync(join(root, "code", path), text);
}
const env = { GROUNDPLAN_HOME: join(root, "home") };
const { snapshot, cache } = await openWorkspace({ repo: join(root, "code"), env });
const rows: string[][] = [];
await withIndex(snapshot, cache, {}, async (index) => {
  for (const [name, parser] of Object.entries(PARSERS))
    if (name.includes(command.args[0] ?? "")) rows.push(await fuzz(name, parser, index));
});
rmSync(root, { recursive: true });
printTable(["Parser", "Inputs", "Crashes", "Worse than linear", "Slowest 80 KB"], rows);

async function fuzz(name: string, parser: Parser, index: RepositoryIndex): Promise<string[]> {
  const cases = fc.oneof(
    ...parser.samples.map(([path, text]) => mutationsOf(text).map((each) => ({ path, ...each }))),
  );
  const found = { crashes: 0, steep: 0, slowest: 0 };

  function report(kind: "crashes" | "steep", input: Mutation & { path: string }, what: string) {
    const shown = [input.before.slice(-24), input.unit.slice(0, 60), input.after.slice(0, 8)];
    console.log(`${name}, ${input.path}: ${what}: ${JSON.stringify(shown)}`);
    found[kind]++;
    process.exitCode = 1;
  }

  /** Milliseconds of this process's own CPU time, so that a busy machine matters little. */
  async function timed(input: Mutation & { path: string }, length: number): Promise<number> {
    const text = grown(input, length);
    const before = process.cpuUsage();
    const crash = await crashOf(() => parser.parse(text, input.path, index));
    const { user, system } = process.cpuUsage(before);
    if (crash) report("crashes", input, messageOf(crash).slice(0, 80));
    return (user + system) / 1000;
  }

  const inputs = fc.sample(cases, { numRuns: runs, seed });
  for (let from = 0; from < inputs.length; from += BATCH) {
    progress(`${name}: ${from} of ${runs}`);
    const batch = [];
    for (const input of inputs.slice(from, from + BATCH))
      batch.push({ input, time: await timed(input, SMALL) });
    const { input, time } = batch.reduce((a, b) => (a.time > b.time ? a : b));
    const small = Math.min(time, await timed(input, SMALL));
    let large = await timed(input, 10 * SMALL);
    const isSteep = (): boolean => large > STEEPEST * Math.max(small, 3);
    if (isSteep() && large < 1000) large = Math.min(large, await timed(input, 10 * SMALL));
    if (isSteep()) report("steep", input, `${small.toFixed(0)} ms, then ${large.toFixed(0)}`);
    found.slowest = Math.max(found.slowest, large);
  }
  return [name, `${runs}`, `${found.crashes}`, `${found.steep}`, `${found.slowest.toFixed(0)} ms`];
}
