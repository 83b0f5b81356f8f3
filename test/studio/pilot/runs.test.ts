import { expect, test } from "vitest";
import { migrate } from "../../../src/studio/database/migrate.ts";
import { reading } from "../../check/shop.ts";
import { draft, pack, point, SOUND } from "../../plan/planner.ts";
import { rawResponse } from "../../support/model-server.ts";
import { eventually, onEachDatabase, studio } from "../../support/studio.ts";
import { CLAIM, daysAgo, flight, FULLY, stages, standings, TWO } from "./flight.ts";

const DENIED = rawResponse({ status: 401, body: { error: { message: "No." } } });
const times = (model, name) => model.asked().filter((each) => each === name).length;

onEachDatabase((database) => {
  test("a run checks, briefs, plans and writes items, and leaves drafts for a person", async () => {
    const { fly, model, owner, intent, at } = await flight(database);
    const run = await fly();

    expect(model.asked().join(" ")).toBe(
      "choice reading brief draft planning_check work_items work_items",
    );
    expect(stages(run)).toBe("done done done done skipped skipped skipped");
    expect(run).toMatchObject({
      status: "done",
      mode: "semi_autonomous",
      summary: "Planned 2 items in 2 packages.",
      usage: { requests: 7, request_limit: 60, input_tokens: 7 * 120, output_tokens: 7 * 30 },
      plan: { outcome: "passed", left_out: [{ claim: CLAIM, files: 1 }] },
      can_resume: false,
    });
    expect(standings(run)).toEqual({ P1: "draft semi_autonomous", P2: "draft semi_autonomous" });
    const { check } = await owner.get(`${intent}/codebase`);
    expect(check).toMatchObject({ id: run.check_id, asked_by: { name: "Olive" } });
    expect((await owner.get(`/packages/${run.packages[0].id}`)).items[0].text).toBe("Do it.");
    expect((await owner.get(`${at}/runs`)).items).toMatchObject([{ id: run.id }]);
    expect((await owner.send("post", `/runs/${run.id}/resume`)).body.error.code).toBe(
      "run_finished",
    );
  });

  test("an intent has one run at a time, and no check beside it", async () => {
    const { owner, intent, holdAt, ended, check } = await flight(database);
    const { started, release } = await holdAt("planning_check", () =>
      Promise.all([1, 2, 3, 4].map(() => owner.send("post", `${intent}/runs`, {}))),
    );
    expect(started.map(({ status }) => status).toSorted((a, b) => a - b)).toEqual([
      202, 409, 409, 409,
    ]);
    const { run, refusal } = await owner.get(`${intent}/auto-pilot`);
    expect(run.stages[2]).toMatchObject({
      status: "running",
      detail: expect.stringMatching(/^Round 1/),
    });
    expect(refusal.code).toBe("run_under_way");
    await expect(check()).rejects.toThrow(/run_under_way/);

    release();
    await ended(run);
    expect((await check()).status).toBe("done");
  });

  test("at its limit a run stops, and a higher one takes it on with nothing asked twice", async () => {
    const { fly, resume, model, allow } = await flight(database, {
      reading: [
        "nonsense",
        {
          verdict: "missing",
          exists: [],
          missing: ["All."],
          smallest_change: "",
          touches: [],
          unknown: [],
        },
      ],
    });
    await allow();
    let run = await fly({ ...FULLY, request_limit: 3 });
    await expect(resume(run)).rejects.toThrow(/higher/);

    for (
      let limit = 3;
      run.status === "stopped";
      run = await resume(run, { request_limit: ++limit })
    ) {
      expect(run.problem.code).toBe("request_limit");
      expect([model.requests.length, run.usage.requests]).toEqual([limit, limit]);
    }
    expect(standings(run)).toEqual({ P1: "dispatched", P2: "dispatched" });
    expect(new Set(model.requests.map(({ text }) => text)).size).toBe(12);
    expect(run.usage).toMatchObject({ requests: 12, input_tokens: 12 * 120 });
  });

  test("a studio's runs wait for its own places, and hold up no other studio", async () => {
    const place = await flight(database, {}, { GROUNDPLAN_RUNS_PER_STUDIO: "1" });
    const { owner, start, addIntent, holdAt, ended, fly } = place;
    const { release } = await holdAt("brief", () => start({ check_first: false }));
    const second = await start({ check_first: false }, await addIntent());
    const other = await owner.post("/studios", { name: "Other" });
    const theirs = await owner.post(`/studios/${other.id}/intents`, { title: "Stamp ledgers" });

    expect((await fly({}, `/intents/${theirs.id}`)).status).toBe("done");
    expect((await owner.get(`/runs/${second.id}`)).status).toBe("queued");
    release();
    expect((await ended(second)).status).toBe("done");
  });
});

test("stopped with an unfinished draft, a run says so, and Resume uses it", async () => {
  const { fly, stopAt, resume, model, owner, intent, at } = await flight("sqlite");
  stopAt("planning_check");
  const stopped = await fly();

  expect(stages(stopped)).toBe("done done halted pending pending pending pending");
  expect(stopped.summary).toBe("Stopped at Planning. Olive stopped it.");
  expect(stopped.draft.packages).toHaveLength(2);
  expect(Date.parse(stopped.draft.kept_until) - Date.parse(stopped.ended_at)).toBe(7 * 86_400_000);
  expect((await owner.get(`${intent}/work`)).workstreams).toEqual([]);
  expect((await owner.get(`${at}/waiting`)).runs).toEqual([]);

  stopAt("work_items");
  expect(await resume(stopped)).toMatchObject({ status: "stopped", draft: null });
  expect((await resume(stopped)).packages).toHaveLength(2);
  expect([times(model, "draft"), times(model, "planning_check")]).toEqual([1, 2]);
});

test("after seven days the draft is made again, and a later run ends the right to resume", async () => {
  const { fly, stopAt, resume, model, owner, db } = await flight("sqlite");
  stopAt("planning_check");
  const first = await fly();
  await db
    .updateTable("runs")
    .set({ ended_at: daysAgo(7.01) })
    .execute();
  expect((await owner.get(`/runs/${first.id}`)).draft).toBeNull();

  stopAt("planning_check");
  expect((await resume(first)).notes).toMatchObject([
    { message: expect.stringMatching(/seven days/) },
  ]);
  expect(times(model, "draft")).toBe(2);

  const second = await fly();
  expect(second.stages[1].status).toBe("skipped");
  await expect(resume(first)).rejects.toThrow(/run_superseded/);
});

test.for(["brief", "draft", "work_items", "readiness_review"])(
  "when the model turns away the %s, the run fails, waits for a person, and can be resumed",
  async (name) => {
    const { fly, resume, model, allow, owner, at } = await flight("sqlite");
    await allow();
    model.answers[name].unshift(DENIED);
    const failed = await fly(FULLY);
    expect(failed).toMatchObject({ status: "failed", can_resume: true });
    expect(failed.usage.requests).toBe(model.requests.length - 1);
    expect((await owner.get(`${at}/waiting`)).runs).toMatchObject([{ id: failed.id }]);

    const run = await resume(failed);
    expect(standings(run)).toEqual({ P1: "dispatched", P2: "dispatched" });
    expect(run.usage.requests).toBe(11);
  },
);

test("the panel has what revisions removed, and a plan of nothing ends the run", async () => {
  const removed = [{ id: "P2", why: "Nobody asked for stamps." }];
  const { fly, addIntent } = await flight("sqlite", {
    draft: [TWO, draft([pack()], { removed }), draft([], { left_out: [1] })],
    planning_check: [point("P2"), SOUND],
  });
  expect((await fly()).plan).toMatchObject({ outcome: "revised", rounds: 2, points: [], removed });

  const empty = await fly({}, await addIntent());
  expect(empty).toMatchObject({
    status: "done",
    packages: [],
    summary: expect.stringContaining("nothing to build, but no check at the time said"),
  });
});

test("a run that found nothing to build does not say that it is still so", async () => {
  const { fly, owner, intent, db } = await flight("sqlite", {
    reading: [reading({ verdict: "exists" })],
    draft: [draft([], { left_out: [1] })],
  });
  const { id, check_id } = await fly();
  await owner.put(`/checks/${check_id}/claims/1`, { rejected: true });
  async function expectToSay(detail) {
    const summary = expect.stringContaining(detail);
    expect((await owner.get(`${intent}/runs`)).items).toMatchObject([{ summary }]);
    const run = await owner.get(`/runs/${id}`);
    expect(run).toMatchObject({ summary });
    expect(run.stages.slice(3)).toMatchObject([{ detail }, { detail }, { detail }, { detail }]);
  }
  const found =
    "This run found nothing to build: the check at the time said that all of it existed.";
  await expectToSay(found);

  const { state } = await db.selectFrom("runs").select("state").executeTakeFirstOrThrow();
  const asReleased = state.replaceAll(found, "There is nothing to build.");
  await db.updateTable("runs").set({ state: asReleased }).execute();
  await db.deleteFrom("migrations").where("name", "=", "past-findings-1").execute();
  await migrate(db);
  await expectToSay("This run found nothing to build.");
});

test("a run for one workstream leaves the others as they are", async () => {
  const { fly, owner, intent, addIntent } = await flight("sqlite");
  const add = (title) => owner.post(`${intent}/workstreams`, { title });
  const [docs, exports] = [await add("Manual"), await add("Exports")];
  const own = await owner.post(`/workstreams/${docs.id}/packages`, { title: "Write the manual" });
  await expect(fly({ workstream_id: exports.id }, await addIntent())).rejects.toThrow(/404/);

  const run = await fly({ workstream_id: exports.id });
  expect(run.workstream).toEqual({ id: exports.id, title: "Exports" });
  expect(run.packages.map(({ key }) => key)).toEqual(["P2", "P3"]);
  const { workstreams } = await owner.get(`${intent}/work`);
  expect(workstreams.map(({ packages }) => packages.length)).toEqual([1, 2]);
  expect(workstreams[0].packages[0]).toMatchObject({ id: own.id, version: 1 });
});

test("deleting an intent under its run frees the run's place", async () => {
  const place = await flight("sqlite", {}, { GROUNDPLAN_RUNS_PER_STUDIO: "1" });
  const { owner, intent, start, addIntent, holdAt, ended } = place;
  const { started, release } = await holdAt("draft", start);
  const next = await start({}, await addIntent());
  await owner.delete(intent);
  release();
  expect((await ended(next)).status).toBe("done");
  await eventually(async () => (await owner.send("get", `/runs/${started.id}`)).status === 404);
});

test("with no model, no run starts, and the dialog says why", async () => {
  const { owner, at } = await studio("sqlite");
  const { id } = await owner.post(`${at}/intents`, { title: "Stamp ledgers" });
  expect(await owner.get(`/intents/${id}/auto-pilot`)).toMatchObject({
    run: null,
    refusal: { code: "model_missing" },
    check_notice: expect.stringMatching(/No repository/),
  });
  await expect(owner.post(`/intents/${id}/runs`, {})).rejects.toThrow(/model_missing/);
});

onEachDatabase((database) => {
  test("no run starts beside a Generate, by hand or from the loop's queue", async () => {
    const { owner, at, intent, holdAt, start, allow, ended } = await flight(database);
    const { release } = await holdAt("brief", () =>
      owner.post(`${intent}/generation`, { part: "brief" }),
    );
    await expect(start()).rejects.toThrow(/already_planning/);
    expect((await owner.get(`${intent}/auto-pilot`)).refusal.code).toBe("already_planning");
    await allow();
    await owner.patch(`${at}/loop`, { enabled: true });
    expect((await owner.put(`${intent}/queue`, {})).run).toBeNull();

    release();
    const run = await eventually(async () => (await owner.get(`${intent}/auto-pilot`)).run);
    expect((await ended(run)).stages[1].status).toBe("skipped");
  });
});
