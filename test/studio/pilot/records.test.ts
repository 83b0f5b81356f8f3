import { dirname } from "node:path";
import { expect, test } from "vitest";
import { cite, claim, FILES, QUOTE, reading } from "../../check/shop.ts";
import { repository } from "../../support/folders.ts";
import { eventually, onEachDatabase, serve } from "../../support/studio.ts";
import { scriptedAgent } from "../coding/workshop.ts";
import { daysAgo, flight, FULLY, standings } from "./flight.ts";

const NAMING = claim(
  "`src/export.ts` takes a background, which render.ts paints.",
  cite("src/export.ts", QUOTE, 6),
  cite("src/render.ts", "return paint(invoice, style);", 2),
);

onEachDatabase((database) => {
  test("after a disconnect, a left-out list has its sentences and counts, and no file", async () => {
    const script = { reading: [reading({ exists: [NAMING] })] };
    const { fly, owner, connection, db } = await flight(database, script);
    const { id, plan } = await fly();
    expect(plan.left_out[0].citations).toHaveLength(2);
    const { goes, stays } = await owner.get(`/connections/${connection.id}/removal`);
    expect(goes.join(" ")).toContain("even inside a sentence");
    expect(stays.join(" ")).toContain("number of files");

    await owner.delete(`/connections/${connection.id}`);
    expect((await owner.get(`/runs/${id}`)).plan.left_out).toMatchObject([
      { claim: "[a file] takes a background, which [a file] paints.", citations: [], files: 2 },
    ]);
    const stored = JSON.stringify(await db.selectFrom("runs").selectAll().execute());
    expect(stored).not.toMatch(/export\.ts|render\.ts|DEFAULT_BACKGROUND/);
  });

  test("a disconnect under a run takes its draft, and the run plans without the code", async () => {
    const { fly, owner, connection, model } = await flight(database);
    model.before("planning_check", () => owner.delete(`/connections/${connection.id}`));
    const run = await fly();

    expect(run).toMatchObject({ status: "done", plan: { left_out: [] }, packages: [{}, {}] });
    expect(run.notes).toMatchObject([
      { message: expect.stringMatching(/draft/) },
      { message: expect.stringMatching(/no codebase check/) },
    ]);
    expect(model.shownCheck()).toEqual(["brief", "draft", "planning_check"]);
  });

  test("a record is removed 90 days after its run, and its packages stay", async () => {
    const { fly, addIntent, owner, db, env } = await flight(database);
    const [old, recent] = [await fly(), await fly({}, await addIntent())];
    for (const [{ id }, days] of [
      [old, 90.01],
      [recent, 89.99],
    ])
      await db
        .updateTable("runs")
        .set({ ended_at: daysAgo(days) })
        .where("id", "=", id)
        .execute();

    await serve(env, { worksJobs: false });
    await eventually(async () => (await owner.send("get", `/runs/${old.id}`)).status === 404);
    expect((await owner.get(`/runs/${recent.id}`)).status).toBe("done");
    expect((await owner.get(`/packages/${old.packages[0].id}`)).key).toBe("P1");
    expect(
      await db.selectFrom("jobs").select("id").where("kind", "=", "run").execute(),
    ).toHaveLength(1);
  });
});

test("a file that a sentence names without citing it goes too", async () => {
  const said = "See tax.c, tax.h, ops/Dockerfile and/or src/bin/serve, e.g. at 9 a.m.";
  const exists = [claim(said, cite("src/export.ts", QUOTE, 6))];
  const { fly, owner, connection } = await flight("sqlite", { reading: [reading({ exists })] });
  const { id } = await fly();
  await owner.delete(`/connections/${connection.id}`);
  expect((await owner.get(`/runs/${id}`)).plan.left_out[0].claim).toBe(
    "See [a file], [a file], [a file] and/or [a file], e.g. at 9 a.m.",
  );
});

test("a run whose repository is disconnected sends no agent into another", async () => {
  const [agent, other] = [scriptedAgent(), repository(FILES)];
  const env = { ...agent.env, GROUNDPLAN_ALLOWED_FOLDERS: dirname(other) };
  const { fly, allow, owner, at, connection, model } = await flight("sqlite", {}, env);
  await owner.post(`${at}/connections`, { address: other });
  await allow();
  model.before("scope_review", () => owner.delete(`/connections/${connection.id}`));

  expect(standings(await fly({ ...FULLY, connection_id: connection.id }))).toEqual({
    P1: "approved not_dispatched",
    P2: "approved not_dispatched",
  });
});
