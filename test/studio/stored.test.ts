import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  CLAIM,
  CLIENTS,
  expectNothingHidden,
  LINE,
  SCRIPT,
  VISIBLE,
} from "../base/guard/clients.ts";
import { run } from "../chat/talking.ts";
import { claim, FILES, reading } from "../check/shop.ts";
import { draft, pack } from "../plan/planner.ts";
import { write } from "../support/folders.ts";
import { calling } from "../support/model-server.ts";
import { finished, onEachDatabase } from "../support/studio.ts";
import { planningStudio } from "./planning.ts";

const sentTo = ({ requests }) => JSON.stringify(requests.map(({ body }) => body.messages));

onEachDatabase((database) => {
  test("once a folder is hidden, nothing stored of it reaches a model, an export or a coding task", async () => {
    const talk = [calling("Looking.", run("cat */*/*.ts")), "It is seventeen percent.", "Fine."];
    const script = { ...structuredClone(SCRIPT), talk };
    const studio = await planningStudio(database, script, { ...FILES, ...CLIENTS });
    const { owner, intent, model } = studio;
    await studio.check();
    for (const part of ["brief", "packages"]) await studio.generate(part);
    const { id } = await owner.post(`${intent}/conversations`, {});
    const conversation = `/conversations/${id}`;
    const say = async (text) =>
      finished(owner, `/turns/${(await owner.post(`${conversation}/turns`, { text })).id}`);
    await say("What about discounts?");
    await owner.patch(conversation, { for_planners: true });
    const at = `/packages/${(await studio.packages())[0].id}`;
    expect(sentTo(model)).toContain(LINE);

    const hide = [join(studio.connection.address, "clients")];
    write(studio.env.GROUNDPLAN_HOME, { "settings.json": JSON.stringify({ hide }) });
    const job = async (path, body = {}) =>
      expect(
        (await finished(owner, `/jobs/${(await owner.post(path, body)).id}`)).error,
      ).toBeNull();
    model.requests.length = 0;

    expect(expectNothingHidden(await owner.get(`${at}/prompt`))).toContain("alpha channel");
    expect(expectNothingHidden(await owner.get(`${intent}/export?to=markdown`))).toContain(VISIBLE);
    expect((await owner.get(`${intent}/work`)).left_out).toMatchObject([{ claim: CLAIM }]);
    await job(`${at}/reviews`);
    await say("And now?");
    for (const part of ["items", "packages"]) await job(`${intent}/generation`, { part });
    expect(expectNothingHidden(sentTo(model))).toContain("What about discounts?");
  });

  test("planners get no claim that was rejected in an earlier check, or whose code is gone", async () => {
    const [option, terms] = SCRIPT.reading[0].exists;
    const reworded = claim("Callers may pick any colour.", ...option.citations);
    const { owner, connection, intent, model, check, generate, work } = await planningStudio(
      database,
      {
        choice: [...SCRIPT.choice],
        reading: [reading(), reading({ exists: [terms, reworded] })],
        draft: [draft([pack()], { left_out: [1] })],
      },
      { ...FILES, ...CLIENTS },
    );
    const { id } = await check();
    await generate("packages");
    await owner.put(`/checks/${id}/claims/1`, { rejected: true });
    write(connection.address, { "README.md": "# Shop\n" });
    const later = await check();
    expect(later.result.rejected).toMatchObject([{ claim: reworded.claim }]);
    expect((await work()).left_out).toMatchObject([{ claim: VISIBLE, rejected: true }]);
    expect(JSON.stringify(await owner.get(`${intent}/export?to=markdown`))).toContain(
      "since been rejected",
    );

    rmSync(join(connection.address, "clients"), { recursive: true });
    model.requests.length = 0;
    await generate("packages");
    expect(sentTo(model)).not.toMatch(/any colour|is an option|terms of its own/);
    expect((await work()).planned.codebase_check.note).toContain(
      "1 claim that was rejected, and 1 claim whose cited code is gone",
    );

    await owner.put(`/checks/${later.id}/claims/2`, { rejected: false });
    expect((await owner.get(`/checks/${id}`)).result.rejected).toEqual([]);
  });
});
