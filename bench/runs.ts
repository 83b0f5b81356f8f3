/**
 * Do runs scale with workers, and outlive one? `node scripts/bench.js runs [RUNS] [JOBS]`
 * It needs GROUNDPLAN_SECRET, and a GROUNDPLAN_DATABASE_URL that names a new database.
 */
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { openBackend } from "../src/studio/backend/backend.ts";
import { loadConfig } from "../src/studio/backend/config.ts";
import { connect } from "../src/studio/connections/connections.ts";
import { createIntent } from "../src/studio/intents/intents.ts";
import { addAccount } from "../src/studio/people/accounts.ts";
import { createStudio } from "../src/studio/people/studios.ts";
import { startRun } from "../src/studio/pilot/runs.ts";
import { UNDER_WAY } from "../src/studio/run-limits/run-rows.ts";
import { printTable, progress } from "./report.ts";
import { FILES, INTENT, slowModel } from "./runs/model.ts";

const [RUNS = 200, JOBS = 4] = process.argv.slice(2).map(Number);
const RUNS_PER_STUDIO = 4;
const MIN_TIMES_FASTER = 3;
const PROGRAM = fileURLToPath(new URL("../../../dist/cli.js", import.meta.url));

if (!process.env.GROUNDPLAN_DATABASE_URL) throw new Error("Workers need GROUNDPLAN_DATABASE_URL.");
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "groundplan-bench-")));
const repo = join(scratch, "shop");
mkdirSync(repo);
for (const [path, text] of Object.entries(FILES)) writeFileSync(join(repo, path), text);
const model = await slowModel();
const env = {
  ...process.env,
  GROUNDPLAN_HOME: join(scratch, "home"),
  GROUNDPLAN_ALLOWED_FOLDERS: repo,
  GROUNDPLAN_MODEL: "compatible/slow",
  GROUNDPLAN_BASE_URL: model.url,
  GROUNDPLAN_JOBS: String(JOBS),
};
const backend = await openBackend(await loadConfig(env), () => {});

try {
  const trials = [await trial(1), await trial(4), await trial(4, { killsOne: true })];
  const [one, four] = trials.map(({ seconds }) => seconds);
  printTable(
    ["Workers", "Time", "Speed", "Runs finished", "Packages", "Requests", "Load"],
    trials.map(({ name, seconds, counts, load }) => [
      name,
      `${Math.round(seconds)} s`,
      `${(one! / seconds).toFixed(2)}×`,
      ...counts.map(String),
      load.toFixed(1),
    ]),
  );
  const isWhole = trials.every(
    ({ counts: [runs, packages] }) => runs === RUNS && packages === RUNS,
  );
  if (!isWhole || one! / four! < MIN_TIMES_FASTER) process.exitCode = 1;
} finally {
  await backend.db.destroy();
  model.close();
  rmSync(scratch, { recursive: true, force: true });
}

/** Timed from before the first worker starts until the last run has ended. */
async function trial(count: number, { killsOne = false } = {}) {
  const name = killsOne ? `${count}, one killed halfway` : String(count);
  const ids = await startRuns();
  const runs = backend.db.selectFrom("runs").select("runs.id").where("runs.id", "in", ids);
  const [began, askedBefore] = [performance.now(), model.asked()];
  const workers = Array.from({ length: count }, startWorker);
  const ends = workers.map((worker) => once(worker, "close"));
  try {
    for (let left = RUNS; left > 0 && workers.some(({ exitCode }) => exitCode === null);) {
      await sleep(500);
      const asked = model.asked() - askedBefore;
      // A run makes six requests.
      if (killsOne && asked >= RUNS * 3) workers[0]!.kill("SIGKILL");
      left = (await runs.where("status", "in", UNDER_WAY).execute()).length;
      progress(`Workers: ${name}. ${asked} requests, ${left} runs left`);
    }
    const seconds = (performance.now() - began) / 1000;
    const done = await runs.where("status", "=", "done").execute();
    const packages = await runs
      .innerJoin("packages", "packages.intent_id", "runs.intent_id")
      .execute();
    const counts = [done.length, packages.length, model.asked() - askedBefore];
    return { name, seconds, counts, load: loadavg()[0]! };
  } finally {
    for (const worker of workers) worker.kill();
    await Promise.all(ends);
    progress("");
  }
}

/** Each has a home of its own, as it would on a machine of its own. */
function startWorker(): ChildProcess {
  return spawn(process.execPath, [PROGRAM, "worker"], {
    env: { ...env, GROUNDPLAN_HOME: join(scratch, randomUUID()), GROUNDPLAN_LOG: "error" },
    stdio: ["ignore", "ignore", "inherit"],
  });
}

async function startRuns(): Promise<string[]> {
  const ids: string[] = [];
  while (ids.length < RUNS) {
    const account = { name: "Owner", email: `${randomUUID()}@example.com`, password_hash: "" };
    const userId = await addAccount(backend, account, { isFirst: true });
    const { id: studioId } = await createStudio(backend, userId, "Studio");
    const actor = { userId, studioId, role: "owner" } as const;
    await connect(backend, studioId, { address: repo });
    for (let left = Math.min(RUNS_PER_STUDIO, RUNS - ids.length); left > 0; left--) {
      const intent = await createIntent(backend, actor, { title: INTENT });
      ids.push(await startRun(backend, actor, intent.id, {}));
    }
  }
  return ids;
}
