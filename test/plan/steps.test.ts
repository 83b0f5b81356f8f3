import { expect, test } from "vitest";
import { z } from "zod";
import { chooseModel } from "../../src/base/settings/model-choice.ts";
import { checkForModel } from "../../src/check/for-model.ts";
import { openHome } from "../../src/local/workspace.ts";
import { createModel } from "../../src/model/create-model.ts";
import { pointsAgainst } from "../../src/plan/checking/points.ts";
import { DEFAULT_DEFINITIONS } from "../../src/plan/definitions.ts";
import { advancePlanning } from "../../src/plan/planning.ts";
import { Plan } from "../../src/plan/schema.ts";
import { Planning, startPlanning } from "../../src/plan/state.ts";
import { INTENT } from "../check/shop.ts";
import { draft, OTHER, pack, packages, planner, point } from "./planner.ts";

/** Drives the steps as a server would, through JSON, and holds each to one request. */
async function stepper(script) {
  const place = await planner(script);
  const { env, settings } = await openHome(place.options);
  const view = {
    model: createModel(chooseModel(undefined, env, settings)!),
    definitions: DEFAULT_DEFINITIONS,
    visibility: { rules: settings },
  };
  const check = await checkForModel(await place.handIn(), view.visibility, undefined);
  async function run(request, seesCheck = (_state) => true) {
    let state = startPlanning({ intent: INTENT, ...request });
    while (state.stage !== "done") {
      const expected = place.requests.length + Number(state.stage !== "measure");
      const next = await advancePlanning(state, {
        ...view,
        check: seesCheck(state) ? check : undefined,
      });
      expect(place.requests).toHaveLength(expected);
      state = Planning.parse(JSON.parse(JSON.stringify(next)));
    }
    return state;
  }
  return { ...place, run };
}

test("each step makes one request at most, a second try too, and all are counted", async () => {
  const { run, requests } = await stepper({
    draft: ["nonsense", draft()],
    planning_check: [point()],
  });
  const state = await run({});
  expect(state.usage).toMatchObject({
    requests: requests.length,
    input_tokens: 120 * requests.length,
  });
  expect(pointsAgainst(state.planning_check!.points, "P1")).toHaveLength(1);
  expect(pointsAgainst(state.planning_check!.points, "P2")).toEqual([]);
});

test("a check that is withdrawn reaches no later step, and the approach stays", async () => {
  const { run, requests } = await stepper({ planning_check: [point()] });
  const state = await run({}, ({ rounds }) => rounds === 0);
  expect(requests.map(({ text }) => text.includes("The background is an option."))).toEqual([
    true,
    true,
    ...Array(6).fill(false),
  ]);
  expect(packages(state.work)[0].approach.builds_on).toHaveLength(1);
});

test("the brief, the workstreams, one's packages and their items can each be made alone", async () => {
  const { run, asked } = await stepper({
    workstreams: [{ left_out: [1], workstreams: [{ title: "Exports" }, { title: "Ledgers" }] }],
    draft: [draft([pack()]), draft([pack(), { ...OTHER, depends_on: ["P1"] }])],
  });
  const { brief } = await run({ parts: ["brief"] });
  let { work } = await run({ parts: ["workstreams"], brief });
  for (const only of ["W1", "W2"])
    ({ work } = await run({ parts: ["packages"], brief, work, only }));
  ({ work } = await run({ parts: ["items"], brief, work, only: "P2" }));

  expect(asked().join(" ")).toBe(
    "brief workstreams draft planning_check draft planning_check work_items",
  );
  expect(work).toMatchObject({
    left_out: [{ number: 1 }],
    workstreams: [
      { id: "W1", packages: [{ id: "P1", items: [{ text: "" }] }] },
      { id: "W2", packages: [{ id: "P2", depends_on: ["P1"], items: [{ text: "Step 1." }] }] },
    ],
  });
});

// After a change to the schema: npx vitest run plan/steps --update
test("the published JSON Schema is the one that plans are validated with", async () => {
  const schema = z.toJSONSchema(Plan, { io: "input" });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    "../../schemas/plan.schema.json",
  );
});
