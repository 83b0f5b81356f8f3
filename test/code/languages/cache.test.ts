import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commit, folder, repository, write } from "../../support/folders.ts";
import { measureAt } from "./measuring.ts";

const FILES = { "a.ts": 'import "x";', "b.ts": "export const one = 1;", "c.ts": "" };

/** Reads from git's objects, whose versions are settled at once. */
async function measured(root, home) {
  const steps = [];
  const result = await measureAt(root, {
    home,
    ref: "HEAD",
    onProgress: ({ message }) => steps.push(message),
  });
  return { result, steps };
}

function cacheFiles(home) {
  return readdirSync(home, { recursive: true })
    .filter((path) => path.endsWith("-code"))
    .map((path) => join(home, path));
}

test("a repeat does no work, and a change parses only what changed", async () => {
  const [root, home] = [repository(FILES), folder()];
  const first = await measured(root, home);
  expect(await measured(root, home)).toEqual({ result: first.result, steps: [] });

  commit(root, {
    "c.ts": 'import "./b";',
    "tsconfig.json": '{ "compilerOptions": { "paths": { "x": ["b"] } } }',
  });
  const { result, steps } = await measured(root, home);
  expect(steps[0]).toBe("Parsing 0 of 1 file");
  expect(result.arrows).toEqual(["a.ts > b.ts", "c.ts > b.ts"]);
});

test("a file edited twice at once, at the same size, gives the new text", async () => {
  const [root, home] = [repository(FILES), folder()];
  for (const name of ["two", "six"]) {
    write(root, { "b.ts": `export const ${name} = 1;` });
    expect((await measureAt(root, { home })).files[1].definitions[0].name).toBe(name);
  }
});

test("a damaged cache is made again", async () => {
  const [root, home] = [repository(FILES), folder()];
  const first = await measured(root, home);
  expect(cacheFiles(home)).toHaveLength(2);
  for (const file of cacheFiles(home))
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("one", "two"));
  expect(await measured(root, home)).toEqual(first);
});

test("no secret reaches a signature or the cache", async () => {
  const token = `ghp_${"aB3dE6gH9jK2".repeat(3)}`;
  const [root, home] = [repository({ "a.py": `# Was ${token}\nTOKEN = "${token}"` }), folder()];
  const { result } = await measured(root, home);
  expect(result.files[0].definitions[0].signature).toBe('TOKEN = "[REDACTED]"');
  expect(
    cacheFiles(home)
      .map((file) => readFileSync(file, "utf8"))
      .join(),
  ).not.toContain(token);
});

test("an abort stops the parsing", async () => {
  const controller = new AbortController();
  const measuring = measureAt(folder(FILES), {
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  await expect(measuring).rejects.toThrow(/abort/);
});
