import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { check, find } from "../../src/library.ts";
import { commit, folder, repository } from "../support/folders.ts";

/** Enough unrelated code that a word's rarity means something. */
const BYSTANDERS = Object.fromEntries(
  ["cart", "invoice", "coupon", "shipment", "review", "stock", "refund", "wishlist"].map((name) => [
    `src/${name}.ts`,
    `export function load_${name}(id) {\n  return database.fetch("${name}", id);\n}\n`,
  ]),
);

async function found(repo, intent, options = {}) {
  return (await find(intent, { repo, env: { GROUNDPLAN_HOME: folder() }, ...options })).files;
}

const inFolder = (files, intent, options = {}) =>
  found(folder({ ...BYSTANDERS, ...files }), intent, options);
const paths = (files) => files.map(({ path }) => path);

describe("from the user's words to the code's", () => {
  test.for(["eyeDropper", "EyeDropper", "eye_dropper", "EYE_DROPPER", "eyedropper"])(
    "two words find %s",
    async (name) => {
      const [first] = await inFolder(
        { "src/tools.ts": `activate(${name});\n` },
        "add an eye dropper",
      );
      expect(first.path).toBe("src/tools.ts");
    },
  );

  test("a word finds its other forms", async () => {
    const [first] = await inFolder(
      { "src/a.ts": "notify(subscriber);\n" },
      "notifications for subscribers",
    );
    expect(first).toMatchObject({
      path: "src/a.ts",
      why: ["text matches notify, subscriber"],
    });
  });

  test("words that stand apart find the name that joins them, and a keyword is no match", async () => {
    const [first] = await inFolder(
      {
        "src/colours.ts":
          "export const background = 1;\nexport const border = 2;\nexport default background;\n",
        "src/state.ts": "const state = {\n  zoom: 1,\n  exportBackground: true,\n};\n",
      },
      "exports should have no background by default",
    );
    expect(first).toMatchObject({ path: "src/state.ts", spans: [{ start: 3, end: 3 }] });
  });

  test("an everyday phrase finds the programmer's term", async () => {
    const [first] = await inFolder(
      { "src/access.ts": "export function verifyTotp(secret) {}\n" },
      "we need a two-step login",
    );
    expect(first).toMatchObject({ path: "src/access.ts", why: ["related words: totp"] });
  });

  test.for([
    [
      "locales/en.json",
      '{\n  "zq_pane": "Remind me about birthdays"\n}\n',
      "remind me about birthdays",
      2,
    ],
    [
      "locales/de.json",
      '{\n  "zq_pane": "An Geburtstage erinnern"\n}\n',
      "an Geburtstage erinnern",
      2,
    ],
    [
      "locale/ru/app.po",
      'msgid "zq_pane"\nmsgstr "Напоминание о днях рождения"\n',
      "напоминания о днях рождения",
      2,
    ],
  ])(
    "a label in %s leads to the code that uses its key",
    async ([catalogue, text, intent, line]) => {
      const [first] = await inFolder(
        { [catalogue]: text, "src/pane.ts": 'show(t("zq_pane"));\n' },
        intent,
      ).then((files) => files.filter(({ path }) => path.startsWith("src/")));
      expect(first.path).toBe("src/pane.ts");
      expect(first.why).toContain(`has zq_pane, from the label at ${catalogue}:${line}`);
      expect(first.spans).toMatchObject([{ start: 1, end: 1 }]);
    },
  );

  test("a past commit's subject leads to the file that it changed", async () => {
    const repo = repository(BYSTANDERS);
    const id = commit(repo, { "src/xq.ts": "run(7);\n" }, "Stop the flickering of thumbnails");
    const [first] = await found(repo, "thumbnails are flickering again");
    expect(first).toMatchObject({
      path: "src/xq.ts",
      why: [`changed by similar commits: ${id.slice(0, 7)}`],
    });
  });
});

describe("what an intent names", () => {
  test("the last frame of a stack trace comes before the first", async () => {
    const code = "def run():\n    pass\n";
    const frames = ["outer", "inner"].map(
      (name) => `  File "C:\\venv\\shop\\${name}.py", line 1, in run`,
    );
    const files = await inFolder(
      { "shop/outer.py": code, "shop/inner.py": code, "other/inner.py": code },
      `It crashes\n${frames.join("\n")}\n${"More about it. ".repeat(20)}`,
    );
    expect(paths(files).slice(0, 2)).toEqual(["shop/inner.py", "shop/outer.py"]);
    expect(files[0].why).toContain("named in the intent");
  });

  test("the file that defines a name comes before one that uses it", async () => {
    const [first] = await inFolder(
      {
        "src/a.py": "total = Basket.apply_rebate(order)\n",
        "src/b.py": "class Basket:\n    def apply_rebate(self, order):\n        pass\n",
      },
      "Basket.apply_rebate() rounds wrongly",
    );
    expect(first.path).toBe("src/b.py");
    expect(first.why[0]).toMatch(/^defines .*apply_rebate/);
  });
});

describe("source leads the list", () => {
  const FILES = {
    "src/thumbnail.ts": "export function resize(picture) {}\n",
    "test/thumbnail.test.ts": "// thumbnail thumbnail resize resize\n",
    "docs/thumbnail.md": "# Thumbnail\nResize a thumbnail.\n",
  };

  test("with its tests and docs beside it", async () => {
    const [first] = await inFolder(FILES, "resize the thumbnail");
    expect(first).toMatchObject({
      path: "src/thumbnail.ts",
      tests: ["test/thumbnail.test.ts"],
      docs: ["docs/thumbnail.md"],
    });
  });

  test.for([
    ["add tests for the thumbnail resize", "test/thumbnail.test.ts"],
    ["update the docs on thumbnail resize", "docs/thumbnail.md"],
  ])("unless the intent is to %s", async ([intent, path]) => {
    expect(paths(await inFolder(FILES, intent)).slice(0, 2)).toEqual([path, "src/thumbnail.ts"]);
  });

  test("and neither copies, bundles nor forty translations crowd it out", async () => {
    const loud = "thumbnail resize thumbnail resize\n";
    const translations = Array.from({ length: 40 }, (_, at) => [
      `locales/x${String.fromCharCode(97 + (at % 20))}-${at + 10}.json`,
      loud,
    ]);
    const files = await inFolder(
      {
        ...FILES,
        ...Object.fromEntries(translations),
        "vendor/thumbnail.js": loud,
        "web/thumbnail.min.js": loud,
        "package-lock.json": loud,
      },
      "resize the thumbnail",
    );
    expect(files[0].path).toBe("src/thumbnail.ts");
    expect(paths(files).filter((path) => path.startsWith("locales/"))).toHaveLength(2);
  });

  test("and a plan is never listed", async () => {
    expect(
      await inFolder(
        { "docs/plans/teleport.md": "We will teleport parcels.\n" },
        "teleport parcels",
      ),
    ).toEqual([]);
  });
});

test("the limit is kept, and scores fall from 1", async () => {
  const files = await inFolder({}, "fetch a cart from the database", { limit: 3 });
  expect(files.map(({ score }) => score)).toEqual(
    [1, files[1].score, files[2].score].toSorted((a, b) => b - a),
  );
});

test("an intent of nothing but Chinese filler asks for more", async () => {
  await expect(inFolder({}, "应该可以")).rejects.toMatchObject({ code: "intent_empty" });
});

test("a home inside the repository is no part of it", async () => {
  const repo = repository(BYSTANDERS);
  const env = { GROUNDPLAN_HOME: `${repo}/.home` };
  await check("teleport the cart", { repo, env });
  expect(await find("teleport", { repo, env })).toMatchObject({ files: [], dirty: false });
});

test("whatever the intent, every span shown is in its file", async () => {
  const repo = repository(BYSTANDERS);
  const env = { GROUNDPLAN_HOME: folder() };
  const noise = fc.string({ unit: "binary", maxLength: 40 });
  const property = fc.asyncProperty(noise, noise, async (before, after) => {
    const { files } = await find(`coupon database ${before}\n${after}`, { repo, env });
    expect(files[0].spans).not.toEqual([]);
    for (const { path, spans } of files) {
      for (const { line, text } of spans)
        expect(BYSTANDERS[path].split("\n")[line - 1].trim()).toBe(text);
    }
  });
  await fc.assert(property, { numRuns: 20 });
});
