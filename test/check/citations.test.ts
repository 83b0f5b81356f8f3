import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { check } from "../../src/library.ts";
import { folder } from "../support/folders.ts";
import { cite, claim, EXPORT, INTENT, lines, QUOTE, reading, shop, withModel } from "./shop.ts";

const MORE = {
  ".env": "FEATURE_TRANSPARENT=enabled for everyone\n",
  "db/schema.sql": "CREATE TABLE invoice_backgrounds (id int);\n",
  "docs/plan.md": "Invoices will have a transparent background.\n",
  ".groundplan/brief.md": "Invoices have a transparent background.\n",
  "src/flags.py": "disallow_export = True\n",
};

describe("a false citation is caught", () => {
  test.each([
    [
      "an invented quote",
      "src/export.ts",
      'DEFAULT_BACKGROUND = "transparent"',
      /does not contain/,
    ],
    ["a quote in another case", "src/export.ts", QUOTE.toUpperCase(), /does not contain/],
    ["a true quote in the wrong file", "src/render.ts", QUOTE, /does not contain/],
    [
      "a quote stitched from two places",
      "src/export.ts",
      `import { render } from "./render";\n${QUOTE}`,
      /does not contain/,
    ],
    [
      "a quote with its middle left out",
      "src/export.ts",
      `${QUOTE}\n...\nreturn render(invoice`,
      /does not contain/,
    ],
    ["an absent file", "src/transparent.ts", QUOTE, /not a file/],
    ["a folder", "src", QUOTE, /is a folder/],
    ["a never-read file", ".env", MORE[".env"], /never read/],
    ["a data file", "db/schema.sql", MORE["db/schema.sql"], /data file/],
    ["a plan", "docs/plan.md", MORE["docs/plan.md"], /is a plan/],
    ["our own output", ".groundplan/brief.md", MORE[".groundplan/brief.md"], /not a file/],
    ["punctuation", "src/export.ts", "});\n}", /trivial/],
    ["keywords", "src/export.ts", "export function", /trivial/],
    ["a single word", "src/export.ts", "transparent", /trivial/],
    ["an empty quote", "src/export.ts", " \n", /without a quote/],
  ])("%s", async (_, path, quote, reason) => {
    const result = await shop(MORE).handIn({ exists: [claim("It is there.", cite(path, quote))] });
    expect(result).toMatchObject({ verdict: "unknown", exists: [], files_read: [] });
    expect(result.unverified).toEqual([
      { claim: "It is there.", reason: expect.stringMatching(reason) },
    ]);
  });

  test("a file outside the repository, also behind a link", async () => {
    const { repo, handIn } = shop();
    const outside = join(folder({ "export.ts": EXPORT }), "export.ts");
    symlinkSync(outside, join(repo, "link.ts"));
    const paths = [outside, `../${outside.split("/").slice(-2).join("/")}`, "link.ts"];
    const { unverified } = await handIn({
      exists: paths.map((path) => claim(path, cite(path, QUOTE))),
    });
    expect(unverified.map(({ reason }) => reason)).toEqual([
      expect.stringContaining("outside the repository"),
      expect.stringContaining("outside the repository"),
      expect.stringContaining("symbolic link"),
    ]);
  });

  test("a file that the model was not given", async () => {
    const place = shop({ "src/part.ts": "const part = 1;\n" });
    const { options } = await withModel(place, { choice: { files: ["src/part.ts"], words: [] } });
    const { unverified } = await check("count the parts", options);
    expect(unverified[0].reason).toBe("src/export.ts was not among the files read");
  });

  test("a claim that cites nothing, while a `missing` verdict needs no claim", async () => {
    expect(await shop().handIn({ verdict: "missing", exists: [claim("Trust me.")] })).toMatchObject(
      {
        verdict: "missing",
        unverified: [{ claim: "Trust me.", reason: "it cites nothing" }],
      },
    );
  });

  test("a quote that begins inside a word is shown with the whole word", async () => {
    const { exists } = await shop(MORE).handIn({
      exists: [claim("On.", cite("src/flags.py", "allow_export = True"))],
    });
    expect(exists[0].citations[0].quote).toBe("disallow_export = True");
  });

  test("its claim stands on the true citations beside it", async () => {
    const citations = [
      cite("src/mail.ts", QUOTE),
      cite("src/export.ts", QUOTE),
      cite("./src/export.ts", QUOTE),
    ];
    const { exists, unverified } = await shop().handIn({ exists: [claim("Yes.", ...citations)] });
    expect(exists[0].citations).toEqual([cite("src/export.ts", QUOTE, 6)]);
    expect(unverified).toEqual([]);
  });
});

describe("a true citation stands, with the file's own lines and wording", () => {
  const TWO_LINES = [QUOTE, 'if (background === "transparent") {'];

  test.each([
    ["wrong lines", cite("src/export.ts", QUOTE, 900)],
    ["no lines", { path: "src/export.ts", quote: QUOTE }],
    ["lines that are no numbers", { path: "src/export.ts", quote: QUOTE, start: "L6", end: null }],
    [
      "other white space",
      cite("src/export.ts", "\tconst  background=options.background\n?? DEFAULT_BACKGROUND ;"),
    ],
    ["an ellipsis at each end", cite("src/export.ts", `… ${QUOTE} ...`)],
    ["a Windows path", cite(".\\src\\export.ts", QUOTE)],
    ["lines after the path", cite("src/export.ts:6-7", QUOTE)],
  ])("%s", async (_, citation) => {
    const { exists } = await shop().handIn({ exists: [claim("Yes.", citation)] });
    expect(exists[0].citations).toEqual([cite("src/export.ts", QUOTE, 6)]);
  });

  test.each(["| ", ": ", "\t", "→", " │ "])("line numbers followed by %j", async (mark) => {
    const quote = TWO_LINES.map((line, at) => `  ${at + 6}${mark}${line}`).join("\n");
    const { exists } = await shop().handIn({
      exists: [claim("Yes.", cite("src/export.ts", quote))],
    });
    expect(exists[0].citations).toEqual([
      { path: "src/export.ts", start: 6, end: 7, quote: `  ${TWO_LINES.join("\n  ")}` },
    ]);
  });

  test.each(["\r\n", "\r"])("a file whose lines end in %j", async (end) => {
    const { handIn } = shop({ "src/export.ts": EXPORT.replaceAll("\n", end) });
    const { exists } = await handIn({
      exists: [claim("Yes.", cite("src/export.ts", TWO_LINES.join(end)))],
    });
    expect(exists[0].citations).toMatchObject([{ start: 6, end: 7 }]);
  });

  test("a repeated quote is taken nearest to the given line", async () => {
    const { handIn } = shop({ "src/many.ts": lines(3000, (at) => (at % 2 ? "" : QUOTE)) });
    const { exists } = await handIn({ exists: [claim("Yes.", cite("src/many.ts", QUOTE, 2501))] });
    expect(exists[0].citations[0].start).toBe(2501);
  });

  test("a short line in Chinese, in a path with spaces and brackets", async () => {
    const path = "中文/[id] (site).js";
    const { exists } = await shop({ [path]: 't("导出透明背景")\n' }).handIn({
      exists: [claim("是。", cite(path, "导出透明背景"))],
    });
    expect(exists[0].citations).toEqual([cite(path, 't("导出透明背景")')]);
  });

  test("a model's citation is corrected like any other", async () => {
    const answer = reading({ exists: [claim("Yes.", cite("src/export.ts", `6|   ${QUOTE}`, 2))] });
    const { options } = await withModel(shop(), { answer });
    expect((await check(INTENT, options)).exists[0].citations).toEqual([
      cite("src/export.ts", QUOTE, 6),
    ]);
  });
});

test("any run of lines is found however it is spaced, and never once a line is dropped or changed", async () => {
  const space = fc.constantFrom(" ", "\t", "  ", "\n", "\r\n", "\u00a0");
  const word = fc.constantFrom(
    "größe",
    "счёт",
    "(",
    "$&",
    "\\",
    "😀",
    "[a-z]*",
    "total",
    "{",
    "…x",
  );
  const samples = fc
    .sample(
      fc.record({
        rows: fc.array(fc.array(word, { maxLength: 5 }), { minLength: 3, maxLength: 6 }),
        before: fc.nat(20),
        space,
        hint: fc.integer({ min: -5, max: 99 }),
      }),
      60,
    )
    .map((sample, at) => ({
      ...sample,
      path: `src/sample${at}.txt`,
      rows: sample.rows.map((words, row) => ["marker", `row${row}`, ...words].join(" ")),
    }));
  const files = samples.map(({ path, before, rows }) => [
    path,
    "\n".repeat(before) + rows.join("\n"),
  ]);

  const { exists, unverified } = await shop(Object.fromEntries(files)).handIn({
    exists: samples.flatMap(({ path, rows, space: gap, hint }) => [
      claim("true", cite(path, rows.join(" ").replaceAll(" ", gap), hint)),
      claim("dropped", cite(path, rows.toSpliced(1, 1).join("\n"))),
      claim("changed", cite(path, rows.join("\n").replace("row1", "row7"))),
    ]),
  });
  expect(exists.flatMap(({ citations }) => citations)).toEqual(
    samples.map(({ path, before, rows }) => ({
      path,
      start: before + 1,
      end: before + rows.length,
      quote: rows.join("\n"),
    })),
  );
  expect(unverified).toHaveLength(2 * samples.length);
});
