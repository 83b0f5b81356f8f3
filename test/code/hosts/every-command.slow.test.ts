import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { INTENT } from "../../check/shop.ts";
import { connect } from "../../mcp/client.ts";
import { planner } from "../../plan/planner.ts";
import { builtProgram } from "../../support/build.ts";
import { cli } from "../../support/cli.ts";
import { folder, git } from "../../support/folders.ts";
import { gitHost } from "../../support/git-host.ts";
import { calling, modelServer } from "../../support/model-server.ts";
import { behindTls, certificate } from "../../support/tls.ts";

/** A `git` for the PATH that notes its arguments. */
function watchedGit() {
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const bin = folder({ git: `#!/bin/sh\necho "$@" >> "$0.log"\nexec ${real} "$@"\n` });
  chmodSync(join(bin, "git"), 0o755);
  return { PATH: `${bin}:${process.env.PATH}`, log: join(bin, "git.log") };
}

function filesIn(root) {
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .map((path) => join(root, path))
    .filter((path) => statSync(path).isFile());
}

test("the commands work on a private repository over HTTPS, and its token is left nowhere", async () => {
  const [host, place, tls] = [await gitHost(), await planner(), certificate("host.test")];
  const paths = git(place.repo, "ls-files").split("\n");
  const files = paths.map((path) => [path, readFileSync(join(place.repo, path), "utf8")]);
  const shop = host.add("acme/shop", Object.fromEntries(files));
  shop.issues.set(1, { title: INTENT, text: "" });
  const repo = `https://127.0.0.1:${await behindTls(host.origin, tls)}/acme/shop`;
  const { PATH, log } = watchedGit();
  const home = folder();
  const env = {
    ...place.env,
    PATH,
    GROUNDPLAN_HOME: home,
    GROUNDPLAN_GIT_TOKEN: host.token,
    GIT_SSL_CAINFO: tls.file,
    NODE_EXTRA_CA_CERTS: tls.file,
  };
  const { run } = cli({ env });
  const said = [];
  async function ask(args, more = {}) {
    const { stdout, stderr } = await run(["--repo", repo, "--json", ...args], more);
    said.push(stdout, stderr);
    return JSON.parse(stdout);
  }

  const stranger = { env: { GIT_SSL_CAINFO: certificate("other.test").file } };
  expect((await ask(["index"], stranger)).error.code).toBe("host_not_trusted");
  expect(host.requests).toEqual([]);

  const plan = await ask(["plan", `${repo}/issues/1`]);
  expect(plan).toMatchObject({ commit: shop.first, intent: { title: INTENT } });
  expect(await ask(["audit", plan.file, "--no-model"])).toHaveProperty("findings");

  const model = await modelServer([
    calling("", ["run_in_repository", { command: "env; ls src" }]),
    "Yes.",
  ]);
  const chat = await ask(["chat", INTENT], { env: { GROUNDPLAN_BASE_URL: model.url } });
  expect(chat.messages[2].text).toContain("export.ts");

  const commit = shop.push({ "src/export.ts": "export const changed = true;\n" });
  expect(await ask(["verify", plan.id, "--no-model"])).toMatchObject({
    commit,
    packages: [{ status: "all" }],
  });
  expect(JSON.stringify(await ask(["status"]))).toContain("src/export.ts");
  expect(await ask(["round", "next"])).toMatchObject({ commit });
  expect((await ask(["explore", "--", "cat src/export.ts"])).stdout).toContain("changed");

  const program = builtProgram();
  const agent = await connect(folder(), { env, args: [program, "mcp", "--repo", repo] });
  said.push(await agent.read("run_in_repository", { command: "env; cat src/export.ts" }));
  expect(said.at(-1)).toContain("changed");
  // The protocol lets a client leave out `arguments`.
  const overview = await agent.client.callTool({ name: "describe_codebase" });
  expect(overview.isError).toBeFalsy();

  const everything = [
    ...said,
    ...[...place.requests, ...model.requests].map((request) => JSON.stringify(request)),
    ...[log, ...filesIn(home)].map((file) => readFileSync(file, "latin1")),
  ].join("\n");
  expect(everything).toContain("ls-remote");
  for (const form of [host.token, btoa(`${host.user}:${host.token}`)])
    expect(everything.includes(form)).toBe(false);
}, 180_000);
