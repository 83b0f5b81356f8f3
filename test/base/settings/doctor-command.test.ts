import { join } from "node:path";
import { expect, test } from "vitest";
import { cli } from "../../support/cli.ts";
import { folder, repository } from "../../support/folders.ts";
import { modelServer, rawResponse } from "../../support/model-server.ts";

async function doctor(options, ...args) {
  const { status, stdout } = await cli(options).run(["doctor", "--json", ...args]);
  const { ok, findings } = JSON.parse(stdout);
  return { status, ok, stdout, ...Object.fromEntries(findings.map((it) => [it.subject, it])) };
}

async function withModel(replies, name = "anthropic/claude-sonnet-4-5") {
  const { url, requests } = await modelServer(replies);
  const env = { GROUNDPLAN_MODEL: name, GROUNDPLAN_BASE_URL: url, GROUNDPLAN_API_KEY: "hunter2" };
  return { env, requests };
}

test("with no model and no settings, nothing is broken", async () => {
  const cwd = repository({ "a.ts": "export {};" });
  const { status, stdout } = await cli({ cwd }).run(["doctor"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Nothing is broken.*✓ git.*✓ repository.*! model.*config set model/s);
});

test("names the key's variable, and sends nothing unasked", async () => {
  const { env, requests } = await withModel([]);
  const report = await doctor({ env });
  expect(report.model.message).toContain("GROUNDPLAN_API_KEY");
  expect(report.stdout).not.toContain("hunter2");
  expect(requests).toEqual([]);
});

test.each(["anthropic", "openai", "google", "openrouter", "ollama", "compatible"])(
  "--ask puts one question to %s, with nothing from the repository",
  async (provider) => {
    const { env, requests } = await withModel([{ readable: true }], `${provider}/m`);
    const cwd = repository({ "zebra.ts": "zebra" });
    expect(await doctor({ env, cwd }, "--ask")).toMatchObject({
      status: 0,
      answer: { status: "ok" },
    });
    expect(requests).toHaveLength(1);
    expect(requests[0].text).not.toContain("zebra");
  },
);

test("--ask reports a rejected key without showing it", async () => {
  const { env } = await withModel([rawResponse({ status: 401, body: { error: "Not hunter2" } })]);
  const report = await doctor({ env }, "--ask");
  expect(report).toMatchObject({ status: 3, ok: false, answer: { code: "model_key_rejected" } });
  expect(report.stdout).not.toContain("hunter2");
});

test.each([
  ["model", "model_key_missing", ["--model", "openai/m"]],
  ["model", "model_missing", ["--ask"]],
  ["repository", "repo_not_found", ["--repo", "nowhere"]],
])("the %s is broken by %s", async (subject, code, args) => {
  const broken = { status: "broken", code, hint: expect.any(String) };
  expect(await doctor({}, ...args)).toMatchObject({ status: 2, [subject]: broken });
});

test("goes on past broken settings and a missing git", async () => {
  const options = { home: folder({ "settings.json": "{" }), env: { PATH: folder() } };
  expect(await doctor(options)).toMatchObject({
    status: 2,
    git: { code: "git_missing" },
    cache: { status: "ok" },
    settings: { code: "settings_broken" },
  });
});

test("a home that is a file cannot be written to", async () => {
  const report = await doctor({ home: join(folder({ file: "" }), "file") });
  expect(report).toMatchObject({ status: 3, data: { code: "home_not_writable" } });
});
