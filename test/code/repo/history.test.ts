import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { commit, folder, git, repository } from "../../support/folders.ts";
import { reader } from "../../support/reading.ts";

/** Only a commit's subject ties the word "walrus" to a file. */
function repositoryWithClue() {
  const root = repository({ "src/alpha.js": "one();\n", "src/beta.js": "two();\n" });
  commit(root, { "src/alpha.js": "three();\n" }, "Feed the walrus");
  commit(root, { "src/beta.js": "four();\n" }, "Tidy");
  return root;
}

async function clued(code, more = {}) {
  return (await code.find("walrus", more)).files[0]?.path;
}

test("a past commit's subject leads to the file that it touched", async () => {
  expect(await clued(reader(repositoryWithClue()))).toBe("src/alpha.js");
});

test.for([
  { to: "lib/alpha.js", edited: true },
  { to: "src/alpha.ts", edited: true },
  { to: "src/zeta.js", edited: false },
])("it still does after a move to $to", async ({ to, edited }) => {
  const root = repositoryWithClue();
  mkdirSync(dirname(join(root, to)), { recursive: true });
  git(root, "mv", "src/alpha.js", to);
  commit(root, edited ? { [to]: "five();\n" } : {}, "Move");

  expect(await clued(reader(root))).toBe(to);
});

test("only ancestors are used, even when later commits are cached", async () => {
  const code = reader(repositoryWithClue());
  await code.index();

  expect(await clued(code, { ref: "HEAD~2" })).toBeUndefined();
  expect((await code.index({ ref: "HEAD~2" })).commits).toBe(1);
});

test("a shallow clone works with what it has, and gains what is fetched later", async () => {
  const root = folder();
  git(root, "clone", "--depth=1", `file://${repositoryWithClue()}`, ".");
  const code = reader(root);
  expect(await code.index()).toMatchObject({ files: 2, commits: 1 });

  git(root, "fetch", "--unshallow");
  expect((await code.index()).commits).toBe(3);
  expect(await clued(code)).toBe("src/alpha.js");
});

test("odd commits, and settings that change what git log prints, do no harm", async () => {
  const root = repositoryWithClue();
  git(root, "commit", "--allow-empty", "--allow-empty-message", "--message=");
  commit(root, { "\x01odd\n.js": "six();\n" }, "\x01 Odd");
  git(root, "config", "color.ui", "always");
  git(root, "config", "i18n.logOutputEncoding", "UTF-16");
  git(root, "config", "diff.orderFile", "absent");
  const code = reader(root);

  expect((await code.index()).commits).toBe(5);
  expect(await clued(code)).toBe("src/alpha.js");
});
