import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { decrypt } from "../../../src/studio/backend/secrets.ts";
import { pilotModel } from "../../studio/pilot/flight.ts";
import { cli } from "../../support/cli.ts";
import { folder, write } from "../../support/folders.ts";
import {
  client,
  emptyDatabase,
  finished,
  onEachDatabase,
  operatorModel,
  serve,
} from "../../support/studio.ts";
import {
  HOST_TOKEN,
  MODEL_KEY,
  OWNER,
  RELEASES,
  SAMPLES,
  SECRET,
  tablesIn,
  travelTo,
} from "./samples.ts";

const QUERIES = { file: "?path=src/export.ts", export: "?to=markdown" };

/** Of these columns, routes give back only a part. The rest is the Studio's own, to go on from. */
const SHOWN_PART = {
  "job_answers.answer": () => [],
  "reviews.envelope": ({ review }) => review,
  "runs.state": ({ plan, ended, notes }) => [plan, ended, notes],
  "turns.messages": (messages) => messages.map(({ text, citations = [] }) => [text, citations]),
};

const backupOf = (release) => join(SAMPLES, release, "studio.backup");
const anew = async (database) => ({
  ...(await emptyDatabase(database)),
  GROUNDPLAN_SECRET: SECRET,
});

async function withDatabaseOf(release) {
  const env = await anew("sqlite");
  const database = gunzipSync(readFileSync(join(SAMPLES, release, "studio.db.gz")));
  write(env.GROUNDPLAN_HOME, { "data/studio/studio.db": database });
  return env;
}

function valuesIn(json) {
  return json !== null && typeof json === "object" ? Object.values(json).flatMap(valuesIn) : [json];
}

/** Asks every route that reads a record, for every record. */
async function readEverything(owner, tables) {
  const { paths } = await owner.get("/openapi.json");
  const answers = [await owner.get("/me"), await owner.get("/tokens")];
  for (const path of Object.keys(paths).filter((each) => paths[each].get)) {
    const [, table, rest] = /\/(\w+)\/\{id\}\/?(.*)/.exec(path) ?? [];
    for (const { id } of tables[table] ?? []) {
      const isUnplanned = rest === "export" && !tables.plans.some((plan) => plan.intent_id === id);
      if (isUnplanned) continue;
      answers.push(await owner.get(`/${table}/${id}${rest && `/${rest}`}${QUERIES[rest] ?? ""}`));
    }
  }
  return new Set(valuesIn(answers));
}

/** Every value in a JSON column, as `[column, value]`. */
function valuesHeld(tables) {
  const cells = Object.keys(tables).flatMap((table) =>
    tables[table].flatMap((row) => Object.keys(row).map((name) => [`${table}.${name}`, row[name]])),
  );
  return cells
    .filter(([, text]) => /^[[{]/.test(text))
    .flatMap(([column, text]) => {
      const json = JSON.parse(text);
      return valuesIn(SHOWN_PART[column]?.(json) ?? json).map((value) => [column, value]);
    });
}

async function expectWhole(release, env) {
  const tables = tablesIn(backupOf(release));
  travelTo(tables.loop_queue[0].queued_at);
  const model = await pilotModel();
  const { address, db, backend } = await serve({ ...env, ...operatorModel(model) });
  for (const table of Object.keys(tables))
    expect(await db.selectFrom(table).selectAll().execute(), `the rows of ${table}`).toEqual(
      expect.arrayContaining(tables[table].map((row) => expect.objectContaining(row))),
    );

  const owner = client(address);
  await owner.post("/sign-in", OWNER);
  const shown = await readEverything(owner, tables);
  expect(valuesHeld(tables).filter(([, value]) => !shown.has(value))).toEqual([]);
  const [[studio], [connection]] = [tables.studios, tables.connections];
  expect(decrypt(backend.config, studio.id, studio.model_key)).toBe(MODEL_KEY);
  expect(decrypt(backend.config, connection.id, connection.token)).toBe(HOST_TOKEN);
  expect((await owner.get(`/studios/${studio.id}/intents?q=gift`)).items).toHaveLength(1);

  // The sample's model and host are long gone, and this Studio allows neither address.
  await owner.delete(`/studios/${studio.id}/model`);
  await owner.patch(`/studios/${studio.id}/trust`, { checks: false });
  const resumed = async (path) => (await owner.post(`${path}/resume`, {})) && finished(owner, path);
  for (const { id } of tables.runs
    .filter(({ status }) => status === "stopped")
    .toSorted((a, b) => a.id.localeCompare(b.id)))
    expect((await resumed(`/runs/${id}`)).status).toBe("done");
  expect(model.asked()[0]).toBe("planning_check");
  const failed = tables.coding_runs.find(({ fault }) => fault !== null);
  expect((await resumed(`/coding_runs/${failed.id}`)).error.code).toBe("host_not_allowed");
}

describe.each(RELEASES)("the Studio of release %s", (release) => {
  test("its database opens whole, and its stopped runs go on", async () => {
    const env = await withDatabaseOf(release);
    expect((await cli({ env }).json(["studio", "accounts"])).accounts).toMatchObject([
      { email: OWNER.email },
    ]);
    await expectWhole(release, env);
  });

  test("its database comes to have a new one's tables, so no released migration has changed", async () => {
    async function schemaOf(env) {
      const { db } = await serve(env, { worksJobs: false });
      return (await sql`select name, sql from sqlite_master order by name`.execute(db)).rows;
    }
    expect(await schemaOf(await withDatabaseOf(release))).toEqual(
      await schemaOf(await anew("sqlite")),
    );
  });

  onEachDatabase((database) => {
    test("its backup restores whole", async () => {
      const env = await anew(database);
      expect((await cli({ env }).run(["studio", "restore", backupOf(release)])).status).toBe(0);
      await expectWhole(release, env);
    });
  });
});

test.for([
  ["format", '"groundplan_backup":', '"groundplan_backup":9'],
  ["migration", '"migrations":[', '"migrations":["later-1",'],
])("a backup with a later release's %s is refused", async ([, from, to]) => {
  const text = gunzipSync(readFileSync(backupOf(RELEASES.at(-1)))).toString();
  const later = join(folder({ later: gzipSync(text.replace(from, to)) }), "later");
  expect((await cli().json(["studio", "restore", later])).error).toMatchObject({
    message: expect.stringContaining("later version"),
    hint: "Upgrade Groundplan. Nothing was changed.",
  });
});
