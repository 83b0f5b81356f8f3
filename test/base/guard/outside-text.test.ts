import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { changesBetween } from "../../../src/code/repo/history/changes.ts";
import { openSnapshot } from "../../../src/code/repo/snapshot.ts";
import { find, scan } from "../../../src/library.ts";
import { commit, folder, git, repository, write } from "../../support/folders.ts";
import { mixed } from "./made-up.ts";

const TOKEN = `ghp_${mixed(36)}`;

test("a secret in the name of a branch or a file is in no result", async () => {
  const root = repository({
    "gadget.py": "def start_gadget(): pass\n",
    [`gadget_${TOKEN}.py`]: "gadget = 1\n",
    "gadget/password=hunter22.py": "gadget = 2\n",
  });
  git(root, "switch", "-c", `fix_${TOKEN}`);
  const options = { cwd: root, env: { GROUNDPLAN_HOME: folder() } };

  for (const result of [await find("gadget", options), await scan(options)]) {
    expect(JSON.stringify(result)).toContain('"branch":"fix_[REDACTED]"');
    expect(JSON.stringify(result)).not.toMatch(/ghp_|hunter22/);
  }
});

test("a never-read file stays out of a diff when it is renamed, edited or not", async () => {
  const root = repository({
    ".env": "GADGET=one\nWIDGET=two\nSPROCKET=three\n",
    "secrets/list.txt": "four\nfive\n",
    "prod.key": "six\n",
    "app.py": "print(1)\n",
  });
  const open = (ref?) => openSnapshot({ cwd: root, ref, rules: { hide: [], allow: [] } });
  const before = await open("HEAD");
  for (const [from, to] of Object.entries({
    ".env": "settings.txt",
    "secrets/list.txt": "list.txt",
    "prod.key": "prod.sql",
    "app.py": "main.py",
  }))
    renameSync(join(root, from), join(root, to));
  write(root, { "settings.txt": "GADGET=one\nWIDGET=two\nSPROCKET=new\n" });
  const expected = { files: [{ path: "main.py", how: "renamed", from: "app.py" }] };

  expect(await changesBetween(before, await open())).toMatchObject(expected);
  commit(root, {});
  expect(await changesBetween(before, await open("HEAD"))).toMatchObject(expected);
});
