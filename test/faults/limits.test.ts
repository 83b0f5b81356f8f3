import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { truncateSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pipeline, Readable } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import * as groundplan from "../../src/library.ts";
import { FILES, INTENT, shop } from "../check/shop.ts";
import { folder, git, repository, write } from "../support/folders.ts";
import { obliging, said } from "./journey.ts";
import { shell } from "./shell.ts";

test.for([
  ["yes | groundplan check -", "intent_too_large"],
  ["groundplan plan --intent-file /dev/zero", "intent_too_large"],
  ["yes | groundplan audit /dev/stdin", "plan_too_large"],
  ["yes | tr -d '\\n' | groundplan chat", "conversation_too_large"],
])("%s is refused within a small heap", async ([line, code]) => {
  const env = { ...(await obliging()).env, NODE_OPTIONS: "--max-old-space-size=128" };
  const { status, stdout, stderr } = await shell(`${line} --json`, { cwd: repository(FILES), env });
  expect([status, JSON.parse(stdout).error.code]).toEqual([2, code]);
  expect(stderr).toContain("over 8 MB");
});

test("an MCP message over the limit is answered with an error, within a small heap, and the server goes on", async () => {
  const params = (megabytes) =>
    `printf '"params":{"id":0,"text":"'; head -c ${megabytes}000000 /dev/zero | tr '\\0' x; printf '","id":0}'`;
  const messages = [
    `printf '{"jsonrpc":"2.0","id":"first","method":"ping",'; ${params(200)}; echo '}'`,
    `printf '{"method":"ping",'; ${params(9)}; echo ',"jsonrpc":"2.0","id":2}'`,
    `echo '{"jsonrpc":"2.0","id":3,"method":"ping"}'`,
  ];
  const env = { ...(await obliging()).env, NODE_OPTIONS: "--max-old-space-size=128" };
  const line = `{ ${messages.join("; ")}; } | groundplan mcp`;
  const { status, stdout } = await shell(line, { cwd: repository(FILES), env });
  const error = { code: -32_600, message: expect.stringContaining("over 8 MB") };
  expect(status).toBe(0);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((answer) => JSON.parse(answer)),
  ).toMatchObject([
    { id: "first", error },
    { id: 2, error },
    { id: 3, result: {} },
  ]);
});

const OPENED = {
  "settings.json": (options) => groundplan.find(INTENT, options),
  ".groundplan/definitions.yaml": groundplan.showDefinitions,
  ".groundplan/code_review.json": groundplan.showReview,
  ".groundplan/plans/a-1/plan.json": (options) => groundplan.showPlan("1", options),
  ".groundplan/rounds/1/round.json": groundplan.scan,
  ".mcp.json": (options) => groundplan.init({ ...options, agents: ["claude"] }),
  "tasks.json": (options) => groundplan.audit({ path: "tasks.json" }, options),
};
const nested = (open, close) => open.repeat(100_000) + close.repeat(100_000);
const DEEP = `{"tasks": ${nested("[", "]")}, "ready": ${nested('{"a":', "}")}}`;

test.for(Object.keys(OPENED))("%s is refused if it is huge, or nested too deep", async (path) => {
  const root = repository(FILES);
  const home = folder();
  const place = path === "settings.json" ? home : root;
  const open = () => OPENED[path]({ cwd: root, env: { GROUNDPLAN_HOME: home } });

  write(place, { [path]: DEEP });
  await expect(open()).rejects.toMatchObject({ fault: "input" });
  truncateSync(join(place, path), 3e9);
  await expect(open()).rejects.toMatchObject({ fault: "input" });
});

test("a manifest that is nested too deep is named, and the scan goes on", async () => {
  const manifests = {
    "Cargo.toml": `a = ${nested("[", "]")}`,
    "compose.yml": `a: ${nested("[", "]")}`,
    "package.json": DEEP,
    "pom.xml": nested("<a>", "</a>"),
    "Taskfile.yml": "? ".repeat(100_000),
  };
  const { scan } = await groundplan.scan(shop(manifests).options);
  expect(scan.inventory.problems.items.map(({ path }) => path)).toEqual(
    expect.arrayContaining(Object.keys(manifests)),
  );
});

test("what is handed in is refused if it is nested too deep, but Markdown is read", async () => {
  const { options } = shop();
  const value = { verdict: "exists", summary: JSON.parse(nested("[", "]")) };
  for (const handIn of [
    () => groundplan.check(INTENT, { ...options, reading: DEEP }),
    () => groundplan.submitPlan(INTENT, DEEP, options),
    () => groundplan.submitPlan(INTENT, value, options),
    () => groundplan.submitReview(DEEP, options),
    () => groundplan.submitReview(value, options),
  ])
    await expect(handIn()).rejects.toMatchObject({ fault: "input" });

  const list = Array.from({ length: 500 }, (_, depth) => `${" ".repeat(depth)}- More`).join("\n");
  const text = `${list}\n\n${nested("[", "]")}\n\n${"> ".repeat(100_000)}Edit \`src/gone.ts\`.`;
  expect((await groundplan.audit({ text }, options)).findings).toMatchObject([{ line: 504 }]);
});

test("a reply without end is cut off, whole or streamed, and not asked for again", async () => {
  let requests = 0;
  const event = { choices: [{ index: 0, delta: { content: "and so on ".repeat(400) } }] };
  const server = createServer((_, response) => {
    requests++;
    response.writeHead(200, { "content-type": "text/event-stream" });
    const read = () => void endless.push(`data: ${JSON.stringify(event)}\n\n`);
    const endless = new Readable({ read });
    pipeline(endless, response, () => {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const env = { ...(await obliging()).env, GROUNDPLAN_BASE_URL: url };
  const options = { repo: repository(FILES), env };

  await expect(groundplan.review(options)).rejects.toMatchObject({ code: "model_answer_too_long" });
  await expect(said(INTENT, options)).rejects.toMatchObject({ code: "model_answer_too_long" });
  expect(requests).toBe(2);
});

test("a commit of more files than the limit is refused", async () => {
  const root = repository({ "a.ts": "" });
  const treeOf = (entry) => {
    const input = Array.from({ length: 80 }, (_, at) => `${entry}\t${at}\n`).join("");
    return `040000 tree ${execFileSync("git", ["mktree"], { cwd: root, input }).toString().trim()}`;
  };
  const tree = treeOf(treeOf(treeOf(`100644 blob ${git(root, "rev-parse", "HEAD:a.ts")}`)));
  const ref = git(root, "commit-tree", "-m", "512,000 files", tree.slice(12));
  await expect(
    groundplan.find(INTENT, { repo: root, ref, env: { GROUNDPLAN_HOME: folder() } }),
  ).rejects.toMatchObject({ code: "repo_too_large" });
});
