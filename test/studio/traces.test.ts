import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, repository, write } from "../support/folders.ts";
import { gitHost } from "../support/git-host.ts";
import { modelServer } from "../support/model-server.ts";
import { finished, onEachDatabase, operatorModel, studio } from "../support/studio.ts";
import { ENFORCE, ROLES, RULE, TRIED } from "./roles.ts";

/** A studio that has checked the repository at `address`. */
async function checked(
  database,
  address,
  { env = {}, ...connecting }: Record<string, unknown> = {},
) {
  const running = await studio(database, { env: { GROUNDPLAN_ALLOWED_FOLDERS: address, ...env } });
  const { owner, at } = running;
  const connection = await owner.post(`${at}/connections`, { address, ...connecting });
  const intent = await owner.post(`${at}/intents`, { title: ENFORCE });
  const path = `/checks/${(await owner.post(`/intents/${intent.id}/checks`)).id}`;
  const ask = (subject) => owner.send("post", `${path}/traces`, { subject });
  const trace = async (subject) => finished(owner, `/traces/${(await ask(subject)).body.id}`);
  return { ...running, connection, path, check: await finished(owner, path), ask, trace };
}

const filesIn = ({ layers }) =>
  Object.fromEntries(layers.map(({ name, shown }) => [name, shown.map(({ path }) => path)]));

const LAYERS = {
  wording: ["locales/en.json"],
  screens: ["templates/role.html"],
  records: ["src/models/role.js"],
  rules: ["src/sign-in.js"],
  tests: ["test/role.test.js"],
};

onEachDatabase((database) => {
  test("a search draws its best feature and its history, with links to the host", async () => {
    const host = await gitHost({ kind: "gitlab" });
    const remote = host.add("team/roles", ROLES, { isPublic: true });
    const { address } = remote;
    const [, reverted] = TRIED.map(([files, message]) => remote.push(files, { message }));
    const { check, owner, path, trace } = await checked(database, address, {
      host: "gitlab",
      env: { GROUNDPLAN_ALLOWED_HOSTS: host.origin, GROUNDPLAN_ALLOWED_FOLDERS: "" },
    });

    expect(filesIn(check.picture)).toEqual(LAYERS);
    expect(check.picture.layers[0].label).toBe("Requires a second factor");
    expect(check.picture.could_not_look).toMatchObject([{ path: "db/schema.sql" }]);
    expect(check.weak_match).toBeNull();
    expect(check.history[0]).toMatchObject({
      kind: "reverted",
      reason: "It locked out <b>admins</b>.",
      url: `${address}/-/commit/${reverted}`,
    });
    const { lines } = await owner.get(`${path}/file?path=test/role.test.js`);
    expect(lines).toEqual([ROLES["test/role.test.js"].trim()]);
    expect((await trace("mustEnrol")).citation_links["src/gate.js:3-3"]).toBe(
      `${address}/-/blob/${reverted}/src/gate.js?plain=1#L3`,
    );
  });

  test("a verdict draws what it cites, and a cited name is traced once, in the code that was checked", async () => {
    const repo = repository(ROLES);
    const citations = [{ path: "src/sign-in.js", start: 1, end: 3, quote: RULE }];
    const reading = {
      exists: [{ claim: "A role can enforce it.", citations }],
      missing: [],
      verdict: "exists",
      smallest_change: "",
      touches: [],
      unknown: [],
    };
    const model = await modelServer(({ text }) =>
      text.includes("smallest_change") ? reading : { files: ["src/sign-in.js"], words: [] },
    );
    const { check, owner, path, ask, trace, connection, db } = await checked(database, repo, {
      env: operatorModel(model),
    });
    expect(filesIn(check.picture)).toEqual(LAYERS);
    expect(check.citation_names).toEqual({
      "src/sign-in.js:1-3": ["twoFactorEnforced", "mustEnrol"],
    });

    const requests = model.requests.length;
    commit(repo, { "src/gate.js": "// Gone.\n" });
    const { id, picture } = await trace("mustEnrol");
    expect(filesIn(picture)).toEqual({ rules: ["src/sign-in.js", "src/gate.js"] });
    expect((await owner.get(`${path}/file?path=src/gate.js`)).lines[2]).toContain("mustEnrol");
    expect((await ask("mustEnrol")).body).toMatchObject({ id, status: "done" });
    expect(model.requests).toHaveLength(requests);

    await owner.delete(`/connections/${connection.id}`);
    for (const table of ["traces", "check_files", "jobs"])
      expect(await db.selectFrom(table).selectAll().execute()).toEqual([]);
  });

  test("a trace keeps to the connected folder, to readable files and to Trust Settings", async () => {
    const repo = repository({ ...ROLES, "src/.env": "twoFactorEnforced=hunter2\n" });
    write(repo, { "src/draft.js": "// Not committed.\n" });
    const { owner, at, ask, trace, connection } = await checked(database, join(repo, "src"));

    const inside = await trace("twoFactorEnforced");
    expect(Object.keys(filesIn(inside.picture))).toEqual(["records", "rules"]);
    expect(JSON.stringify(inside)).not.toMatch(/hunter2|role\.html|schema\.sql/);
    expect(JSON.stringify(await trace("../templates/role.html"))).not.toContain("checkbox");
    expect((await trace("src/.env")).error.code).toBe("trace_not_readable");
    expect((await ask("(*)")).status).toBe(400);

    write(repo, { "src/draft.js": "// Changed since the check.\n" });
    expect((await trace("mustEnrol")).error.code).toBe("code_changed");

    await owner.patch(`/connections/${connection.id}`, { archived: true });
    expect((await ask("mustEnrol")).body.error.code).toBe("connection_archived");
    await owner.patch(`${at}/trust`, { checks: false });
    expect((await ask("mustEnrol")).body.error.code).toBe("checks_off");
    expect((await ask("twoFactorEnforced")).body.picture).toEqual(inside.picture);
  });
});
