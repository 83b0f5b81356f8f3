import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check } from "../../../src/library.ts";
import { commit, folder, git, repository, write } from "../../support/folders.ts";
import { needsProgram } from "../../support/programs.ts";
import { reader } from "../../support/reading.ts";

const WALRUS = "const walrus = 1;\n";

function walrusIn(paths) {
  return Object.fromEntries(paths.map((path) => [path, WALRUS]));
}

function hex(before, digits) {
  return Buffer.concat([Buffer.from(before), Buffer.from(digits, "hex"), Buffer.from("\n")]);
}

describe.for(["a plain folder", "a work tree", "untracked files", "a commit"])("in %s", (kind) => {
  function open(root, more = {}) {
    if (kind !== "a plain folder") git(root, "init");
    if (kind === "a work tree" || kind === "a commit") commit(root, {});
    return reader(root, { ref: kind === "a commit" ? "HEAD" : undefined, ...more });
  }

  test("code is searchable in any encoding, and files that are not UTF-8 are counted", async () => {
    const code = open(
      folder({
        "bom.js": `\ufeff${WALRUS}`,
        "le.js": Buffer.from(`\ufeff${WALRUS}`, "utf16le"),
        "be.js": Buffer.from(`\ufeff${WALRUS}`, "utf16le").swap16(),
        "replaced.js": `${WALRUS}// \ufffd\n`,
        "latin.js": Buffer.from(`// Größe ändern\n${WALRUS}`, "latin1"),
        "sjis.js": hex("// ", "93fa967b8cea82cc8c9f8df5"),
      }),
    );

    expect(await code.holding("walrus")).toEqual([
      "be.js",
      "bom.js",
      "latin.js",
      "le.js",
      "replaced.js",
    ]);
    expect(await code.holding("日本語")).toEqual([]);
    expect((await code.index()).skipped).toEqual({ not_utf8: 2 });
  });

  test("every kind of line end gives the same lines", async () => {
    const text = `// one\n\n${WALRUS}`;
    const code = open(
      folder({
        "lf.js": text,
        "crlf.js": text.replaceAll("\n", "\r\n"),
        "cr.js": text.replaceAll("\n", "\r"),
        "unended.js": text.trimEnd(),
      }),
    );
    const spans = (await code.find("walrus")).files.map((file) => file.spans);

    expect(spans[0]).toMatchObject([{ line: 3, end: 3, text: WALRUS.trim() }]);
    expect(spans).toEqual(Array(4).fill(spans[0]));
  });

  test("odd paths are taken literally, and one that is not UTF-8 is counted", async () => {
    const paths = [
      "a b.js",
      `"q'.js`,
      "(site)/[id].js",
      "-rf.js",
      "中文/a.js",
      "a\tb\n.js",
      ":*.js",
    ];
    const root = folder(walrusIn(paths));
    writeFileSync(Buffer.from(`${root}/caf\xe9.js`, "latin1"), WALRUS);
    const code = open(root);

    expect(await code.holding("walrus")).toEqual(paths.toSorted());
    expect((await code.index()).skipped).toEqual({ name_not_utf8: 1 });
  });

  test("files that hold credentials are counted, and never named", async () => {
    const hidden = `.env.walrus walrus.pem walrus.jks walrus/.npmrc walrus/kubeconfig walrus.tfstate
      walrus.tfvars .ssh/walrus .aws/walrus internal/secrets/walrus.go`.split(/\s+/);
    const source = ["credentials_form.py", "password-reset.ts", "token.go"];
    const account = { type: "service_account", private_key: "walrus", client_email: "a@b.invalid" };
    const code = open(
      folder({ ...walrusIn([...hidden, ...source]), "walrus-app.json": JSON.stringify(account) }),
    );
    const shown = JSON.stringify([await code.find("walrus"), await check("walrus", code.options)]);

    expect(await code.holding("walrus")).toEqual(source);
    expect((await code.index()).skipped).toEqual({ never_read: hidden.length + 1 });
    for (const path of [...hidden, "walrus-app.json"]) expect(shown).not.toContain(path);
  });

  test("data and large files that hold a word are named, and links and binaries are only counted", async () => {
    const outside = folder({ "a.js": WALRUS });
    const root = folder({
      ...walrusIn(["walrus.sql", "unrelated.csv"]),
      "walrus.bin": Buffer.from("walrus\0"),
      "walrus-large.js": WALRUS.repeat(60_000),
      "walrus-model.txt": `version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n`,
    });
    symlinkSync(join(outside, "a.js"), join(root, "walrus-link.js"));
    symlinkSync(outside, join(root, "outside"));
    symlinkSync("loop", join(root, "loop"));
    const { could_not_look, leads, indexed } = await check("walrus", open(root).options);

    expect(Object.fromEntries(could_not_look.map(({ path, reason }) => [path, reason]))).toEqual({
      "walrus.sql": "data_file",
      "unrelated.csv": "data_file",
      "walrus-large.js": "too_large",
    });
    expect(leads).toEqual([]);
    expect(indexed).toMatchObject({ files: 0, skipped: { symlink: 3, data_file: 2 } });
  });

  test("settings hide and allow more, even once the files are cached", async () => {
    const code = open(folder(walrusIn(["crm/a.js", "db/1.sql", "internal/secrets/vault.go"])));
    expect(await code.holding("walrus")).toEqual(["crm/a.js"]);

    const settings = { hide: ["crm/"], allow: ["*.sql", "internal/secrets/"] };
    write(code.home, { "settings.json": JSON.stringify(settings) });
    expect(await code.holding("walrus")).toEqual(["db/1.sql", "internal/secrets/vault.go"]);

    rmSync(join(code.home, "settings.json"));
    expect(await code.holding("walrus")).toEqual(["crm/a.js"]);
  });

  test("a notebook's cells are searched at their own lines, and its outputs are not", async () => {
    const outputs = [{ text: ['otter ] "\n', "x".repeat(2_000_000)] }];
    const text = JSON.stringify({ cells: [{ outputs, source: ["walrus = 1"] }] }, null, 1);
    const code = open(folder({ "a.ipynb": text }));
    const line = text.split("\n").findIndex((each) => each.includes("walrus")) + 1;

    expect((await code.find("walrus")).files).toMatchObject([{ spans: [{ line }] }]);
    expect((await code.find("otter")).files).toEqual([]);
  });
});

test("our own folder is no part of a snapshot, and never makes it dirty", async () => {
  const root = repository({ "a.js": "1;\n", ".groundplan/old.js": WALRUS });
  write(root, { ".groundplan/old.js": `${WALRUS}2;\n`, "sub/.groundplan/new.js": WALRUS });

  for (const ref of [undefined, "HEAD"]) {
    const { files, skipped, dirty } = await reader(root).index({ ref });
    expect({ files, skipped, dirty }).toEqual({ files: 1, skipped: {}, dirty: false });
  }
});

test("secrets are redacted from what is shown, and code about them is not", async () => {
  const harmless = {
    "a.py": "token = get_token()  # walrus",
    "b.ts": "let password: string; // walrus",
    "c.py": 'api_key = os.environ["KEY"]  # walrus',
    "locales/en.json": '{"password": "Password", "animal": "walrus"}',
  };
  const root = folder({ ...harmless, "d.py": 'password = "hunter2!x"  # walrus' });
  const { files } = await reader(root).find("walrus");

  expect(Object.fromEntries(files.map(({ path, spans }) => [path, spans[0]?.text]))).toEqual({
    ...harmless,
    "d.py": 'password = "[REDACTED]"  # walrus',
  });
});

test("a huge file, a huge line and a FIFO are skipped or cut, and counted", async (context) => {
  needsProgram(context, "mkfifo");
  const root = folder({ "huge.js": "", "line.js": `${"a1 ".repeat(300_000)}\n${WALRUS}` });
  truncateSync(join(root, "huge.js"), 240 * 2 ** 20);
  execFileSync("mkfifo", [join(root, "pipe.js")]);
  const code = reader(root);

  expect((await code.index()).skipped).toEqual({ too_large: 1, long_line: 1, special_file: 1 });
  expect(await code.holding("walrus")).toEqual(["line.js"]);
});

test("a file that can't be opened is counted, and tried again the next time", async () => {
  const root = repository(walrusIn(["a.js", "b.js"]));
  const code = reader(root);
  // Permissions would not stop root, so the file goes away between being listed and being read.
  const onProgress = () => rmSync(join(root, "b.js"), { force: true });
  expect((await code.index({ onProgress })).skipped).toEqual({ unreadable: 1 });

  git(root, "checkout", "b.js");
  expect(await code.holding("walrus")).toEqual(["a.js", "b.js"]);
});

test("a file that is edited while being indexed is not cached as its old version", async () => {
  const root = repository({ "a.js": "1;\n", "b.js": WALRUS });
  const code = reader(root);
  await code.index({ onProgress: () => write(root, { "b.js": "const otter = 1;\n" }) });

  git(root, "checkout", "b.js");
  expect(await code.holding("walrus")).toEqual(["b.js"]);
});

test("a tracked folder that has become a link out of the tree is not followed", async () => {
  const root = repository({ "lib/a.js": "1;\n" });
  rmSync(join(root, "lib"), { recursive: true });
  symlinkSync(folder({ "a.js": WALRUS }), join(root, "lib"));

  expect((await reader(root).find("walrus")).files).toEqual([]);
});

test("a syntax error or a broken manifest costs nothing else", async () => {
  const root = folder({ "package.json": '{"walrus": ', "a.js": `function (((\n${WALRUS}` });

  expect(await reader(root).holding("walrus")).toEqual(["a.js", "package.json"]);
});

test("generated, vendored and translated files do not crowd out source", async () => {
  const noise = "export walrus colony; export walrus colony;\n";
  const languages = "de fr es it pt nl sv da fi pl cs hu ro tr ru uk ja ko zh he".split(" ");
  const paths = [
    ...languages.flatMap((tag) => [`locales/${tag}.json`, `locale/${tag}/walrus.po`]),
    "walrus.min.js",
    "vendor/walrus/colony.js",
    "walrus.pb.go",
    "package-lock.json",
  ];
  const root = folder({
    ...Object.fromEntries(paths.map((path) => [path, noise])),
    "src/zoo.js": "export function countWalrus(colony) {}\n",
  });
  const { files } = await reader(root).find("export the walrus colony", { limit: 3 });

  expect(files.map(({ path }) => path)).toContain("src/zoo.js");
});
