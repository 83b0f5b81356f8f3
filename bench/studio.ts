import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
/**
 * Does the Studio stay quick when it is full and busy? `node scripts/bench.js studio REPOSITORY`
 * With GROUNDPLAN_DATABASE_URL and GROUNDPLAN_SECRET, it runs on that database, which must be new.
 */
import { sql } from "kysely";
import { z } from "zod";
import { connectBackend, transact } from "../src/studio/backend/backend.ts";
import { loadConfig } from "../src/studio/backend/config.ts";
import { isPostgres } from "../src/studio/database/dialects.ts";
import { createIntent } from "../src/studio/intents/intents.ts";
import { Me } from "../src/studio/schemas/people.ts";
import { printTable, progress } from "./report.ts";

const INTENTS = 10_000;
const ROUNDS = 150;
/** As many as one person may start. */
const MAX_CHECKS = 6;
const MAX_TIMES_SLOWER = 3;
const PROGRAM = fileURLToPath(new URL("../../../dist/cli.js", import.meta.url));
const WORDS = "export invoice filter cache login search upload report queue theme billing".split(
  " ",
);
const Made = z.object({ id: z.string(), status: z.string().optional() });

if (!process.argv[2]) throw new Error("Name a large repository, to be indexed meanwhile.");
const repo = realpathSync(process.argv[2]);
const home = mkdtempSync(join(tmpdir(), "groundplan-bench-"));
const env = { ...process.env, GROUNDPLAN_HOME: home, GROUNDPLAN_ALLOWED_FOLDERS: repo };
const server = spawn(process.execPath, [PROGRAM, "serve", "--port", "0", "--no-model"], {
  env,
  stdio: ["ignore", "pipe", "ignore"],
});
let [origin, cookie] = ["", ""];

try {
  await compare(await setUp());
} finally {
  server.kill();
  await once(server, "close");
  rmSync(home, { recursive: true, force: true });
}

async function compare(me: Me): Promise<void> {
  const studio = `/studios/${me.studios[0]!.id}`;
  const intent = `/intents/${await make(`${studio}/intents`, { title: "Cache the results of a query" })}`;
  const pages = new Map([
    ["List of intents", `${studio}/intents`],
    ["Search, common words", `${studio}/intents?q=invoice+export`],
    ["Search, no match", `${studio}/intents?q=zeppelin`],
    ["An intent", intent],
    ["Its Codebase panel", `${intent}/codebase`],
    ["List of connections", `${studio}/connections`],
  ]);
  const [warming, idle, busy] = [
    new Map<string, number[]>(),
    new Map<string, number[]>(),
    new Map<string, number[]>(),
  ];

  progress("Idle and empty");
  for (const times of [warming, idle])
    for (let round = 0; round < ROUNDS; round++) await visit(pages, times);
  progress(`Writing ${INTENTS} intents`);
  await fill(me);

  progress("Full, with a check under way");
  let rounds = 0;
  for (let checks = 0; checks < MAX_CHECKS && rounds < ROUNDS; checks++) {
    // A new connection has no index, so the check reads the whole repository.
    const connection_id = await make(`${studio}/connections`, { address: repo });
    const check = `/checks/${await make(`${intent}/checks`, { connection_id })}`;
    for (; await isUnderWay(check); rounds++) await visit(pages, busy);
  }
  progress("");

  const rows = [...pages.keys()].map((name) => ({
    name,
    before: p95(idle.get(name)),
    after: p95(busy.get(name)),
  }));
  printTable(
    ["95th percentile", "Idle and empty", "Full and busy", "Ratio"],
    rows.map(({ name, before, after }) => [
      name,
      `${before.toFixed(1)} ms`,
      `${after.toFixed(1)} ms`,
      (after / before).toFixed(1),
    ]),
  );
  console.log(`${ROUNDS} requests each when idle, ${rounds} when busy.`);
  if (!rows.every(({ before, after }) => after <= before * MAX_TIMES_SLOWER)) process.exitCode = 1;
}

async function setUp(): Promise<Me> {
  for await (const line of createInterface({ input: server.stdout })) {
    origin ||= line;
    const token = /token=(.+)/.exec(line)?.[1];
    const account = { name: "Bench", email: "bench@example.com", password: "for the benchmark" };
    if (token) return Me.parse(await call("/setup", { ...account, token }));
  }
  throw new Error("The server did not start.");
}

async function fill(me: Me): Promise<void> {
  const backend = await connectBackend(await loadConfig(env), () => {});
  const actor = { userId: me.id, studioId: me.studios[0]!.id, role: "owner" } as const;
  const words = (seed: number, count: number): string =>
    Array.from(
      { length: count },
      (_, at) => WORDS[(seed * (at + 1) + (seed >> 3)) % WORDS.length],
    ).join(" ");
  await transact(backend, async (inside) => {
    for (let at = 0; at < INTENTS; at++)
      await createIntent(inside, actor, { title: words(at, 6), description: words(at + 1, 60) });
  });
  // A database that filled over months has its statistics.
  if (isPostgres(backend.db)) await sql`analyze`.execute(backend.db);
  await backend.db.destroy();
}

async function visit(pages: Map<string, string>, times: Map<string, number[]>): Promise<void> {
  for (const [name, path] of pages) {
    const start = performance.now();
    await call(path);
    const elapsed = performance.now() - start;
    times.set(name, [...(times.get(name) ?? []), elapsed]);
  }
}

async function isUnderWay(check: string): Promise<boolean> {
  const { status } = Made.parse(await call(check));
  if (status === "failed") throw new Error("The check failed.");
  return status !== "done";
}

async function make(path: string, body: object): Promise<string> {
  return Made.parse(await call(path, body)).id;
}

async function call(path: string, body?: object): Promise<unknown> {
  const response = await fetch(`${origin}/api/v1${path}`, {
    headers: { cookie, "content-type": "application/json" },
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  cookie = response.headers.get("set-cookie")?.split(";")[0] ?? cookie;
  return response.json();
}

function p95(times: number[] = []): number {
  return times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.95)] ?? NaN;
}
