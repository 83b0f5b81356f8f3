import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FILES } from "../../check/shop.ts";
import { folder, git, write } from "../../support/folders.ts";
import { gitHost } from "../../support/git-host.ts";
import { modelServer, silence } from "../../support/model-server.ts";
import {
  emptyDatabase,
  eventually,
  finished,
  firstAccount,
  onEachDatabase,
  operatorModel,
  serve,
  spawnStudio,
} from "../../support/studio.ts";
import { EDIT, isAlive, planning, scriptedAgent, VERDICTS } from "./workshop.ts";

onEachDatabase((database) => {
  test("SIGKILL at every step repeats nothing that was stored", { timeout: 400_000 }, async () => {
    const [host, agent] = [await gitHost(), scriptedAgent(`${EDIT}; await go`)];
    const model = await modelServer([silence(), VERDICTS]);
    const repo = host.add("acme/shop", FILES);
    const env = {
      ...(await emptyDatabase(database)),
      ...operatorModel(model),
      ...agent.env,
      GROUNDPLAN_ALLOWED_HOSTS: host.origin,
      GROUNDPLAN_LEASE_SECONDS: "4",
    };
    const server = await serve(env, { worksJobs: false });
    const { owner, at } = await firstAccount(server);
    const connection = { address: repo.address, host: "github", token: host.token };
    await owner.post(`${at}/connections`, { ...connection, allow_writing: true });
    const approved = await planning({ owner, at });
    const { run } = await owner.post(`${await approved()}/dispatch`, {});

    /** Each process starts with nothing on its disk but, on SQLite, the database. */
    function newMachine() {
      if (database === "postgres")
        return spawnStudio({ ...env, GROUNDPLAN_HOME: folder() }, ["worker"]);
      rmSync(join(env.GROUNDPLAN_HOME, "cache"), { recursive: true, force: true, maxRetries: 5 });
      return spawnStudio(env);
    }
    async function killWhen(hasCome) {
      const { kill } = await newMachine();
      await eventually(hasCome);
      await kill();
    }
    /** The host does what it is asked, but its answer never arrives. */
    function unanswered(method, path) {
      let hasCome = false;
      host.intercept((request, response) => {
        if (!hasCome && request.method === method && request.url.includes(path))
          response.end = () => (hasCome = true);
      });
      return () => hasCome;
    }

    await killWhen(unanswered("POST", "git-upload-pack"));
    await killWhen(() => agent.starts().length === 1);
    await eventually(() => !isAlive(agent.starts()[0]));
    write(agent.desk, { go: "" });
    await killWhen(() => model.requests.length === 1);
    repo.push({ "later.txt": "The branch moves on meanwhile" });
    await killWhen(unanswered("GET", "git-receive-pack"));
    await killWhen(unanswered("POST", "git-receive-pack"));
    await killWhen(unanswered("POST", "/pulls"));
    await newMachine();

    const ended = await finished(owner, `/coding_runs/${run.id}`);
    expect(ended).toMatchObject({ status: "done", pull_request: { number: 1 } });
    expect(ended.review.criteria).toMatchObject([{ verdict: "met" }]);
    expect(git(repo.bare, "rev-parse", run.branch, `${run.branch}~`)).toBe(
      `${ended.commit}\n${repo.first}`,
    );
    expect(
      host.requests.filter(({ method, url }) => method === "POST" && url.endsWith("/pulls")),
    ).toHaveLength(1);
    // One start and one request were cut short.
    expect([agent.starts().length, model.requests.length]).toEqual([2, 2]);
  });
});
