import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { folder } from "../support/folders.ts";

const SCRIPT = fileURLToPath(new URL("../../scripts/check-layers.js", import.meta.url));

function checkLayers(files) {
  return spawnSync(process.execPath, [SCRIPT, folder(files)], { encoding: "utf8" });
}

const BREACHES = {
  "base/text/up.ts": ['import { a } from "../../code/repo/a.ts";', "may not import code/"],
  "find/type.ts": ['import type { A } from "../model/a.ts";', "may not import model/"],
  "find/inline-type.ts": ['type A = import("../model/a.ts").A;', "may not import model/"],
  "find/sideways.ts": ['export * from "../scan/a.ts";', "may not import scan/"],
  "base/guard/sideways.ts": ['import "../settings/a.ts";', "may not import base/settings/"],
  "check/deep/lazy.ts": ['await import("../../local/a.ts");', "may not import local/"],
  "studio/jobs/up.ts": ['await import("../checks/a.ts");', "may not import studio/checks/"],
  "studio/work/type.ts": [
    'import type { A } from "../pilot/a.ts";',
    "may not import studio/pilot/",
  ],
  "studio/loose.ts": ["export {};", "studio/loose.ts has no row"],
  "studio/backend/local.ts": ['import "../../local/a.ts";', "may not import local/"],
  "local/face.ts": ['import "../library.ts";', "may not import library.ts"],
  "library.ts": ['export * from "./cli/a.ts";', "may not import cli/"],
  "find/computed.ts": ["await import(name);", "imports a computed name"],
  "find/outside.ts": ['import "../../bench/a.ts";', "imports ../bench/a.ts"],
  "base/utils/a.ts": ["export {};", "base/utils/ has no row"],
  "utils/a.ts": ["export {};", "utils/ has no row"],
  "code/repo/spawn.ts": ['import { spawn } from "child_process";', "may not start a process"],
  "cli/spawn.ts": ['await import("node:child_process");', "may not start a process"],
  "scan/spawn.ts": ['createRequire(url)("child_process");', "may not start a process"],
  "find/thread.ts": ['import "node:worker_threads";', "may not start a worker thread"],
  "model/dns.ts": ['import "node:dns/promises";', "may not use the network"],
  "check/fetch.ts": ["await fetch(address);", "may not use the network"],
  "check/lend.ts": ["export const tools = { fetch };", "may not use the network"],
  "check/global.ts": ['await globalThis["fetch"](address);', "may not use the network"],
  "code/index/env.ts": ["export const a = process.env.A;", "may not read the environment"],
  "code/index/unpack.ts": ["export const { env } = process;", "may not read the environment"],
  "code/index/module.ts": ['import { env } from "node:process";', "may not read the environment"],
  "local/log.ts": ["console.log(1);", "may not print"],
  "local/write.ts": ['process.stderr.write("a");', "may not print"],
  "find/raw.ts": ['import { RAW } from "../code/repo/raw.ts";', "may not read unredacted text"],
};

test("every layer rule can fail, and says where", () => {
  const breaches = Object.entries(BREACHES);
  const { status, stderr } = checkLayers(
    Object.fromEntries(breaches.map(([path, [code]]) => [path, code])),
  );

  expect(status).toBe(1);
  for (const [path, [, complaint]] of breaches)
    expect(stderr).toContain(`src/${path}:1 ${complaint}`);
});

test("a circle of imports fails and is spelled out, even one of types inside a folder", () => {
  const { status, stderr } = checkLayers({
    "find/a.ts": 'import "./b.ts"; import "./c.ts";',
    "find/b.ts": 'await import("./c.ts");',
    "find/c.ts": 'import type { A } from "./a.ts";',
  });

  expect(status).toBe(1);
  expect(stderr).toBe(
    "src/find/c.ts:1 closes a circle of imports: find/a.ts → find/b.ts → find/c.ts → find/a.ts\n",
  );
});

test("what the rules allow passes, as do look-alikes", () => {
  const outcome = checkLayers({
    "base/settings/a.ts": 'import "../guard/a.ts"; import "../errors.ts"; process.platform;',
    "code/repo/git.ts": 'import "node:child_process"; process.env;',
    "code/index/a.ts": 'import "../repo/raw.ts"; import "node:worker_threads";',
    "base/net/request.ts": 'import "node:https";',
    "model/a.ts": `import type { Agent } from "node:http";
      // console.log(process.env)
      export const ask = ({ fetch }: { fetch: typeof globalThis.fetch }) => fetch("console.log");
      export const words = { console: 1, process: 2 }.process;`,
    "cli/a.ts":
      'import "../../package.json"; console.log(process.env, await import("../local/a.ts"));',
  });

  expect(outcome).toMatchObject({ status: 0, stderr: "" });
});

test("finding no source is a failure, not a pass", () => {
  expect(checkLayers({}).status).toBe(1);
});
