import { expect, test } from "vitest";
import { transact } from "../../src/studio/backend/backend.ts";
import { createIntent } from "../../src/studio/intents/intents.ts";
import { finished, onEachDatabase, studio } from "../support/studio.ts";
import { shop } from "./shop.ts";

onEachDatabase((database) => {
  test("intents are listed newest first, in pages, and searched by every word as plain text", async () => {
    const { owner, at } = await studio(database);
    const written = [
      { title: "Größere ÉXPORTS", description: "For invoices" },
      { title: "Give 100% back", kind: "fix" },
      { title: "<img src=x> '; drop table intents", description: "exports" },
    ];
    for (const intent of written) await owner.post(`${at}/intents`, intent);
    const list = (query) => owner.get(`${at}/intents?${new URLSearchParams(query)}`);
    const found = async (query) =>
      (await list(query)).items.map(({ title }) => written.findIndex((one) => one.title === title));

    expect(await found({ limit: 2 })).toEqual([2, 1]);
    const cursor = (await list({ limit: 2 })).next_cursor;
    expect(await list({ limit: 2, cursor })).toMatchObject({
      items: [{ title: written[0].title }],
      next_cursor: null,
    });
    expect(await found({ q: "exports" })).toEqual([2, 0]);
    expect(await found({ q: "invoice größere" })).toEqual([0]);
    expect(await found({ q: "%" })).toEqual([1]);
    expect(await found({ q: "_" })).toEqual([]);
    expect(await found({ kind: "fix" })).toEqual([1]);
  });

  test("of two edits from the same version, one is saved and the other is told", async () => {
    const { owner, at } = await studio(database);
    const intent = `/intents/${(await owner.post(`${at}/intents`, { title: "First" })).id}`;
    const edits = await Promise.all(
      ["Mine", "Yours"].map((title) => owner.send("patch", intent, { title, version: 1 })),
    );

    expect(edits.filter(({ body }) => body.error?.code === "edit_conflict")).toHaveLength(1);
    expect(await owner.get(intent)).toEqual(edits.find(({ status }) => status === 200).body);
  });

  test("bad input names its field, and is never a server's error", async () => {
    const { owner, at } = await studio(database);
    const refusal = async (body) => (await owner.send("post", `${at}/intents`, body)).body.error;

    expect(await refusal({})).toMatchObject({ message: "The title is missing." });
    expect((await refusal({ title: " ", kind: "epic" })).fields).toEqual({
      title: "must not be empty",
      kind: expect.stringContaining("must be one of feature"),
    });
    expect((await refusal({ title: "A", description: "a\0b" })).code).toBe("invalid_input");
    expect((await refusal("{")).code).toBe("not_json");
    expect((await owner.send("get", "/intents/%00")).status).toBe(404);
    expect((await owner.get(`${at}/intents`)).items).toEqual([]);
  });

  test("a search finds rare and common words alike, and follows edits and deletions", async () => {
    const { owner, at, backend } = await studio(database);
    const actor = { userId: owner.id, studioId: at.split("/")[2], role: "owner" };
    const { id } = await owner.post(`${at}/intents`, {
      title: 'Say "zeppelin" OR 导出发票 🎈🎈🎈',
    });
    await transact(backend, async (inside) => {
      for (let n = 0; n < 320; n++) await createIntent(inside, actor, { title: `Invoice ${n}` });
    });
    const found = async (q) =>
      (await owner.get(`${at}/intents?${new URLSearchParams({ q, limit: 2 })}`)).items.map(
        ({ title }) => title.slice(0, 11),
      );

    expect(await found("voice")).toEqual(["Invoice 319", "Invoice 318"]);
    expect(await found("voice 207")).toEqual(["Invoice 207"]);
    for (const q of ["eppeli", '"zeppelin" or', "发票", "导出发票", "🎈🎈🎈", "🎈🎈"])
      expect(await found(q)).toEqual(['Say "zeppel']);
    expect(await found("zeppelin invoice")).toEqual([]);

    await owner.patch(`/intents/${id}`, { title: "Airship", version: 1 });
    expect([await found("zeppelin"), await found("airship")]).toEqual([[], ["Airship"]]);
    await owner.delete(`/intents/${id}`);
    expect(await found("airship")).toEqual([]);
  });

  test("the list marks a check that is under way or out of date", async () => {
    const { owner, at, intent, model, connection } = await shop(database);
    const listed = async () => (await owner.get(`${at}/intents`)).items[0];
    model.hold();
    const { id } = await owner.post(`${intent}/checks`, {});
    expect(await listed()).toMatchObject({ checking: true, verdict: null, out_of_date: false });
    model.release();
    const { verdict } = (await finished(owner, `/checks/${id}`)).result;
    expect(await listed()).toMatchObject({ checking: false, verdict, out_of_date: false });

    await owner.patch(`/connections/${connection.id}`, { branch: "next" });
    expect(await listed()).toMatchObject({ verdict, out_of_date: true });
    await owner.patch(`/connections/${connection.id}`, { branch: null });
    await owner.patch(intent, { kind: "fix", version: 1 });
    expect(await listed()).toMatchObject({ verdict, out_of_date: true });
  });

  test("a misspelt field is refused, and a record can be sent back whole", async () => {
    const { owner, at } = await studio(database);
    const { body } = await owner.send("patch", `${at}/trust`, { check: false });
    expect(body.error).toMatchObject({
      fields: { check: "is not known" },
      hint: expect.stringContaining("checks, reviews"),
    });

    const intent = await owner.post(`${at}/intents`, { title: "First" });
    expect(
      await owner.patch(`/intents/${intent.id}`, { ...intent, title: "Second" }),
    ).toMatchObject({ title: "Second" });
  });
});
