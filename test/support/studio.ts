import { randomBytes } from "node:crypto";
import { Client } from "pg";
import { beforeEach, describe, onTestFinished } from "vitest";
import { loadConfig } from "../../src/studio/backend/config.ts";
import { startServer } from "../../src/studio/http/server.ts";
import { cli } from "./cli.ts";
import { eventually, probeAgain } from "./eventually.ts";
import { folder } from "./folders.ts";
import { IS_FAST_RUN } from "./tiers.ts";

export { eventually };

export const PASSWORD = "correct horse battery";
const POSTGRES = process.env.TEST_POSTGRES_URL;

/** Declares the same tests for both databases. `declare` gets "sqlite" or "postgres". */
export function onEachDatabase(declare) {
  describe("on SQLite", () => {
    declare("sqlite");
  });
  onPostgres(() => declare("postgres"));
}

/** `npm test` leaves these out. */
export function onPostgres(declare) {
  if (IS_FAST_RUN) return;
  describe("on PostgreSQL", () => {
    beforeEach(({ skip }) =>
      skip(!POSTGRES, "TEST_POSTGRES_URL is not set; use `npm run test:all`"),
    );
    declare();
  });
}

/** The variables for a new, empty database and a home, both gone when the test ends. */
export async function emptyDatabase(database, server = POSTGRES) {
  const home = { GROUNDPLAN_HOME: folder() };
  if (database === "sqlite") return home;
  const name = `test_${randomBytes(6).toString("hex")}`;
  await administer(server, `create database ${name}`);
  onTestFinished(() => administer(server, `drop database ${name} with (force)`));
  const url = Object.assign(new URL(server), { pathname: name }).href;
  return { ...home, GROUNDPLAN_DATABASE_URL: url, GROUNDPLAN_SECRET: "s".repeat(32) };
}

async function administer(connectionString, statement) {
  const connection = new Client({ connectionString });
  await connection.connect();
  await connection.query(statement).finally(() => connection.end());
}

/** A server in this process, from source. `logs` collects its log, and `db` is its database. */
export async function serve(env, options = {}) {
  const logs = [];
  const server = await startServer(
    await loadConfig(env),
    { host: "127.0.0.1", port: 0, worksJobs: true, ...options },
    (entry) => {
      logs.push(entry);
      if (entry.event === "job_ended") probeAgain();
    },
  );
  let stopping;
  const stop = () => (stopping ??= server.stop());
  onTestFinished(stop);
  return { ...server, stop, logs, env, db: server.backend.db };
}

/** The built program as `serve` or `worker`, once it is ready. `kill` is SIGKILL unless told. */
export async function spawnStudio(env, args = ["serve", "--port", "0"]) {
  const { child, ended } = cli({ env }).start([...args, "--json"]);
  const kill = (signal: NodeJS.Signals = "SIGKILL") => (child.kill(signal), ended);
  onTestFinished(async () => {
    await kill();
  });
  let printed = "";
  const isWhole = new Promise((resolve) =>
    child.stdout.on("data", (chunk) => (printed += chunk).endsWith("\n}\n") && resolve(true)),
  );
  await Promise.race([isWhole, ended]);
  const ready = JSON.parse(printed || "{}");
  if (ready.error || !printed) throw new Error((await ended).stderr);
  return { address: ready.address, setupUrl: ready.setup_url, kill };
}

/**
 * A caller with a cookie jar. `get`, `post` and the rest give the body and throw for a failure;
 * `send` gives `{status, body, headers}` whatever happens. `at` is the same caller at another server.
 */
export function client(address, headers: Record<string, string> = {}) {
  async function send(method, path, body?, more = {}) {
    const response = await fetch(`${address}/api/v1${path}`, {
      method: method.toUpperCase(),
      headers: { "content-type": "application/json", ...headers, ...more },
      body: typeof body === "object" ? JSON.stringify(body) : body,
    });
    const cookie = response.headers.get("set-cookie");
    if (cookie) headers.cookie = cookie.split(";")[0];
    const text = await response.text();
    const isJson = response.headers.get("content-type")?.includes("json");
    return {
      status: response.status,
      headers: response.headers,
      body: isJson ? JSON.parse(text) : text,
    };
  }
  const succeeding = (method) => async (path, body?) => {
    const answer = await send(method, path, body);
    if (answer.status < 300) return answer.body;
    throw new Error(`${method} ${path} gave ${answer.status}: ${JSON.stringify(answer.body)}`);
  };
  return {
    send,
    get: succeeding("get"),
    post: succeeding("post"),
    put: succeeding("put"),
    patch: succeeding("patch"),
    delete: succeeding("delete"),
    at: (other) => client(other, { ...headers }),
  };
}

export function account(name) {
  return { name, email: `${name.toLowerCase()}@example.com`, password: PASSWORD };
}

/** Makes the first account, Olive. `at` is her studio's path, and `join` adds someone to it. */
export async function firstAccount({ address, setupUrl }) {
  const owner = client(address);
  const token = new URL(setupUrl).searchParams.get("token");
  const me = await owner.post("/setup", { ...account("Olive"), token });
  const at = `/studios/${me.studios[0].id}`;

  async function join(name, { role = "member", studio: into = at } = {}) {
    const invitation = await owner.post(`${into}/invitations`, { role });
    const person = client(address);
    const { user } = await person.post("/invitations/accept", {
      token: invitation.token,
      account: account(name),
    });
    return { ...person, id: user.id };
  }
  return { owner: { ...owner, id: me.id }, at, join };
}

/** A running Studio with its owner signed in. `repo`, a folder, is allowed and connected. */
export async function studio(
  database,
  { env = {}, repo, ...options }: Record<string, unknown> = {},
) {
  const allowed = repo ? { GROUNDPLAN_ALLOWED_FOLDERS: repo } : {};
  const server = await serve({ ...(await emptyDatabase(database)), ...allowed, ...env }, options);
  const first = await firstAccount(server);
  const connection = repo && (await first.owner.post(`${first.at}/connections`, { address: repo }));
  return { ...server, ...first, connection };
}

/** The variables that make a `modelServer` the operator's model. */
export function operatorModel({ url }) {
  return { GROUNDPLAN_MODEL: "compatible/test", GROUNDPLAN_BASE_URL: url };
}

/** The check or job at `path`, once it is neither queued nor running. */
export function finished(caller, path) {
  return eventually(async () => {
    const record = await caller.get(path);
    return !["queued", "running"].includes(record.status) && record;
  });
}
