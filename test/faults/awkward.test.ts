import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expect, test } from "vitest";
import { check, plan, review } from "../../src/library.ts";
import { mixed } from "../base/guard/made-up.ts";
import { EXPORT, FILES, INTENT, QUOTE, shop } from "../check/shop.ts";
import { draft, pack, packages } from "../plan/planner.ts";
import { commit, folder, git, repository, write } from "../support/folders.ts";
import { cutOff, refusal } from "../support/model-server.ts";
import { journey, obliging } from "./journey.ts";

const TOKEN = ["gh", "p_", mixed(36)].join("");
const HIDDEN = "vb3nardlequ";
const CITED = { path: "src/export.ts", start: 6, quote: expect.stringContaining(QUOTE) };
const EDITED = EXPORT.replace('"white"', '"clear"');

const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
const ODD_PATHS = ["app/(site)/[id]/my page.ts", "-dash.ts", "中文/发票.ts", `src/it's "so".ts`];

function awkwardRepository() {
  const root = repository({
    ...FILES,
    "src/export.ts": utf16(EXPORT),
    ...Object.fromEntries(ODD_PATHS.map((path) => [path, "export const invoice = 1;\r"])),
    "src/latin.py": Buffer.from("# Größe\ndef grow(:\n", "latin1"),
    "src/password-reset.ts": "export const token = get_token();\n",
    "src/long.js": `import "./huge.js";const invoice=[${"1,".repeat(450_000)}];`,
    "package.json": '{"name": ',
    "notes.ipynb": JSON.stringify({ cells: [{ source: ["invoice"], outputs: [HIDDEN] }] }),
    "internal/secrets/vault.go": `package vault // invoice ${HIDDEN}\n`,
    ".env": `INVOICE=${HIDDEN}\n`,
    [`invoices/${TOKEN}.ts`]: "export const transparentInvoice = 1;\n",
  });
  symlinkSync(join(folder({ "out.ts": `// invoice ${HIDDEN}` }), "out.ts"), join(root, "out.ts"));
  symlinkSync("loop.ts", join(root, "loop.ts"));
  writeFileSync(Buffer.concat([Buffer.from(`${root}/`), Buffer.from("e92e7473", "hex")]), HIDDEN);
  commit(root, {});
  return root;
}

test("every command reads an awkward repository, and shows nothing that it must not", async () => {
  const root = awkwardRepository();
  const files = ["src/export.ts", ...ODD_PATHS].map((path) => ({ path, action: "change" }));
  const model = await obliging((answer, name) =>
    name === "draft" ? draft([pack({ approach: { where: "", builds_on: [1], files } })]) : answer,
  );
  function work() {
    write(root, {
      // As long as it was, and perhaps within the same second.
      "src/export.ts": utf16(EDITED),
      ...Object.fromEntries(ODD_PATHS.map((path) => [path, "export const invoice = 2;\n"])),
      ".env": `INVOICE=${HIDDEN}2\n`,
      [`invoices/${TOKEN}2.ts`]: "",
      "src/huge.js": "",
      "src/render.ts": "// Grown past the limit\n".repeat(50_000),
    });
    truncateSync(join(root, "src/huge.js"), 240_000_000);
    rmSync(join(root, "src/mail.ts"));
    execFileSync("mkfifo", [join(root, "src/mail.ts")]);
  }
  const text = `${ODD_PATHS.map((path) => `- Change \`${path}\`.`).join("\n")}
- Call the existing \`exportInvoice()\`, and edit \`src/gone.ts\` and \`internal/secrets/vault.go\`.`;
  const seen = await journey({ ...model, repo: root }, { text, work });

  expect(seen.refused).toEqual({});
  expect(JSON.stringify([seen, model.requests, model.notices])).not.toMatch(
    new RegExp(`${HIDDEN}|${TOKEN}`),
  );
  expect(seen.check.exists[0].citations).toMatchObject([CITED]);
  expect(seen.chat.messages[1].citations).toMatchObject([{ ...CITED, status: "verified" }]);
  for (const shown of [QUOTE, "# Gr\ufffd\ufffde\ndef grow(:", "get_token()", ...ODD_PATHS])
    expect(seen.explore.stdout).toContain(shown);
  expect(seen.audit.findings.map(({ subject }) => subject)).toEqual(["src/gone.ts"]);
  expect(seen.plan.planning_check).toMatchObject({ outcome: "passed" });
  expect(seen.verify.packages).toMatchObject([{ status: "all" }]);
  expect(seen.verify.unplanned).toEqual(["src/huge.js", "src/mail.ts", "src/render.ts"]);
  expect(seen.status.plans[0].packages).toMatchObject([{ affected: true }]);
});

/** Each gives where to run, and the commands that must refuse. */
const KINDS = {
  "with no commit yet"() {
    const root = folder(FILES);
    git(root, "init");
    return [{ repo: root }, {}];
  },
  "that is a plain folder": () => [
    { repo: folder({ ...FILES, "node_modules/a/export.ts": EXPORT }) },
    { verify: "not_a_repository" },
  ],
  "that is bare"() {
    const root = folder();
    git(root, "clone", "--bare", repository(FILES), ".");
    return [{ repo: root }, {}];
  },
  "that is shallow, sparse, partial and detached"() {
    const origin = repository({ ...FILES, "far/away.ts": "// Far\n" });
    commit(origin, { "far/away.ts": "// Further\n" });
    git(origin, "config", "uploadpack.allowFilter", "true");
    const root = folder();
    git(root, "clone", "--depth=1", "--sparse", "--filter=blob:none", `file://${origin}`, ".");
    git(root, "sparse-checkout", "set", "src");
    git(root, "checkout", "--detach");
    rmSync(origin, { recursive: true });
    return [{ repo: root }, {}];
  },
  "that is a linked worktree in mid-merge, with submodules, from a subfolder"() {
    const main = repository(FILES);
    for (const name of ["here", "absent"])
      git(main, "submodule", "add", repository({ "a.ts": "// A\n" }), name);
    commit(main, {});
    const root = join(main, "linked");
    git(main, "worktree", "add", "-b", "side", root);
    git(root, "submodule", "update", "--init", "here");
    write(main, { "src/mail.ts": "// Main\n" });
    git(main, "commit", "--all", "--message", "Theirs");
    commit(root, { "src/mail.ts": "// Side\n" });
    expect(() => git(root, "merge", "main")).toThrow("merge");
    return [{ cwd: join(root, "src") }, {}];
  },
};

test.for(Object.keys(KINDS))("every command works in a repository %s", async (kind) => {
  const [where, refused] = KINDS[kind]();
  const seen = await journey({ ...(await obliging()), ...where });

  expect(seen.refused).toEqual(refused);
  expect(seen.audit.findings).toEqual([]);
  expect(seen.explore.stdout).toContain(QUOTE);
  expect(packages(seen.plan)[0].approach.builds_on[0].citations).toMatchObject([CITED]);
  expect(seen.status.plans[0].changed).toEqual([]);
  expect(seen.verify?.unplanned ?? []).not.toContain("far/away.ts");
});

test("in an empty folder, every command answers", async () => {
  const seen = await journey({ ...(await obliging()), repo: folder() });
  expect(seen.refused).toEqual({});
  expect(seen.check.exists).toEqual([]);
  expect(seen.plan.new_project).toBe(true);
});

test("an intent is just text to every command, and its title makes a folder's name", async () => {
  const root = repository(FILES);
  const trace = "  at exportInvoice (src/export.ts:6:9)\n".repeat(1300);
  const intent = `-- ../发票 "$(touch x)" \`[a-z]*(\\ %s $& {{a}} прозрачный\n${trace}`;
  const seen = await journey({ ...(await obliging()), repo: root }, { intent });

  expect(seen.refused).toEqual({});
  expect(seen.plan.intent.title).toBe(intent.split("\n")[0]);
  expect(basename(dirname(seen.plan.file))).toMatch(/^发票-touch-x-/);
  expect(git(root, "status", "--porcelain")).toBe("?? .groundplan/");
});

test("every question takes an answer that is fenced, after prose and a thought", async () => {
  const model = await obliging((answer, name) =>
    name === "speech"
      ? `<think>Hm.</think>${answer}`
      : `<think>{"a": 1}</think>Here it is:\n\`\`\`json\n${JSON.stringify(answer)}\n\`\`\``,
  );
  const root = repository(FILES);
  const work = () => write(root, { "src/export.ts": EDITED });
  const seen = await journey({ ...model, repo: root }, { work });

  expect(seen.refused).toEqual({});
  expect(model.notices.join("\n")).not.toContain("once more");
  expect(seen.chat.messages[1].text).toMatch(/^It is an option/);
  expect(seen.verify.packages[0].criteria).toMatchObject([{ verdict: "met" }]);
});

test.for([
  ["cut off", cutOff('{"a": '), "model_answer_cut_off"],
  ["refused", refusal("No."), "model_refused"],
  ["empty", "", "model_answer_empty"],
  [
    "nested without end",
    `{"a":${"[".repeat(200_000)}${"]".repeat(200_000)}}`,
    "model_answer_invalid",
  ],
])("an answer that is %s is asked for again once, and never stored", async ([, reply, code]) => {
  const { repo } = shop();
  const model = await obliging(() => reply);
  const options = { ...model, repo };

  await expect(review(options)).rejects.toMatchObject({ code });
  await expect(plan(INTENT, { ...options, check: false })).rejects.toMatchObject({ code });
  expect(model.asked()).toEqual(["review", "review", "brief", "brief"]);
  await expect(check(INTENT, options)).rejects.toMatchObject({ code });
  expect(git(repo, "status", "--porcelain", "--untracked-files=all")).not.toContain(".json");
});
