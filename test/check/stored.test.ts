import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { check, listChecks, rejectClaim, removeChecks, showCheck } from "../../src/library.ts";
import { commit, git, write } from "../support/folders.ts";
import { rawResponse } from "../support/model-server.ts";
import {
  CHOICE,
  cite,
  claim,
  EXPORT,
  FILES,
  INTENT,
  QUOTE,
  reading,
  shop,
  withModel,
} from "./shop.ts";

const idsIn = async (options) => (await listChecks(options)).checks.map(({ id }) => id);

function daysPass(days) {
  vi.setSystemTime(Date.now() + days * 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
}

describe("a stored check", () => {
  test("serves the same intent, code and model at no cost, even once the code is committed", async () => {
    const place = shop();
    write(place.repo, { "src/new.ts": "export const fresh = 1;\n" });
    const { options, requests } = await withModel(place);
    const first = await check(INTENT, options);
    const head = commit(place.repo, {});
    write(place.repo, { ".groundplan/brief.md": "Ours." });

    expect(first).toMatchObject({ reused: false, dirty: true });
    expect(await check(` ${INTENT}\r\n`, options)).toMatchObject({
      id: first.id,
      reused: true,
      commit: head,
      dirty: false,
    });
    expect(requests).toHaveLength(2);
  });

  test("still serves after an export or an agent's set-up, unless it was told to read that", async () => {
    const place = shop();
    const { options } = await withModel(place);
    const withSetup = { ...options, also: [".mcp.json"] };
    const { id } = await check(INTENT, options);
    write(place.repo, {
      ".mcp.json": "{}",
      "specs/001-background/tasks.md": "- [ ] T001 Change the default\n",
      "notes/background.md": "# Background\nExported from Groundplan plan 1.\n",
    });
    expect(await check(INTENT, options)).toMatchObject({ id, reused: true });
    expect(await showCheck(id, options)).toMatchObject({ code_changed: false });

    await check(INTENT, withSetup);
    expect(await check(INTENT, withSetup)).toMatchObject({ reused: true });
    write(place.repo, { ".mcp.json": '{"mcpServers":{}}' });
    expect(await check(INTENT, withSetup)).toMatchObject({ reused: false });
  });

  test.each([
    ["with --again", () => ({ again: true })],
    ["for another model", () => ({ model: "compatible/other" })],
    ["for no model", () => ({ model: false })],
    ["with another --also", () => ({ also: ["src/mail.ts"] })],
    ["for a reading", () => ({ reading: reading() })],
    ["after an edit", ({ repo }) => write(repo, { "src/mail.ts": "// gone" })],
    ["on another branch", ({ repo }) => void git(repo, "switch", "--create", "next")],
    [
      "after a file is hidden",
      ({ home }) => write(home, { "settings.json": '{"hide":["mail.ts"]}' }),
    ],
    ["after 30 days", () => daysPass(31)],
  ])("is not reused %s", async (_, change) => {
    const place = shop();
    const { options } = await withModel(place);
    const first = await check(INTENT, options);
    const second = await check(INTENT, { ...options, ...change(place) });
    expect(await idsIn(options)).toEqual([second.id, first.id]);
  });

  test("outlives a later one that fails", async () => {
    const replies = [CHOICE, reading(), CHOICE, rawResponse({ status: 401 })];
    const { options } = await withModel(shop(), { replies });
    const { id } = await check(INTENT, options);
    await expect(check(INTENT, { ...options, again: true })).rejects.toMatchObject({
      fault: "outside",
    });
    expect(await idsIn(options)).toEqual([id]);
  });

  test("is never made of an empty answer", async () => {
    const empty = reading({ exists: [] });
    const { options } = await withModel(shop(), { replies: [CHOICE, empty, empty] });
    await expect(check(INTENT, options)).rejects.toMatchObject({ fault: "outside" });
    expect(await idsIn(options)).toEqual([]);
  });

  test("leaves nothing in the repository, and is no other repository's", async () => {
    const { repo, options, handIn } = shop();
    await handIn();
    expect(git(repo, "status", "--porcelain", "--ignored")).toBe("");
    expect(await idsIn({ ...options, repo: shop().repo })).toEqual([]);
  });

  test("that is damaged is named, spares the others and can be removed", async () => {
    const { home, options, handIn } = shop();
    const [damaged, whole] = [await handIn(), await handIn()];
    const checks = join(home, "data/checks");
    writeFileSync(join(checks, readdirSync(checks)[0], `${damaged.id}.json`), "{");
    const onProgress = vi.fn<(progress) => void>();
    expect(await idsIn({ ...options, onProgress })).toEqual([whole.id]);
    expect(onProgress.mock.calls[0][0].message).toContain(`checks remove ${damaged.id}`);
    expect((await removeChecks([damaged.id], options)).removed).toEqual([damaged.id]);
  });
});

test("an answer that can't be stored is still given", async () => {
  const { home, handIn } = shop();
  write(home, { "data/checks": "a file in the way" });
  expect(await handIn()).toMatchObject({ verdict: "partial", stored: false });
});

test("a check is out of date when its intent or branch changes, or after 30 days", async () => {
  const { repo, options, handIn } = shop();
  const { id } = await handIn();
  daysPass(29);
  expect((await showCheck(id, { ...options, intent: INTENT })).out_of_date).toEqual([]);
  daysPass(2);
  git(repo, "switch", "--create", "next");
  expect((await showCheck(id, { ...options, intent: "Print invoices" })).out_of_date).toEqual([
    "intent_changed",
    "branch_changed",
    "too_old",
  ]);
  expect((await listChecks(options)).checks[0].out_of_date).toEqual(["branch_changed", "too_old"]);
});

test("a check of a ref is judged against that ref", async () => {
  const { repo, options } = shop();
  const { id } = await check(INTENT, { ...options, ref: "main", reading: reading() });
  git(repo, "switch", "--create", "next");
  commit(repo, { "src/export.ts": "// gone" });
  expect(await showCheck(id, options)).toMatchObject({ out_of_date: [], code_changed: false });
});

test("when the code moves, each citation is said to hold or not", async () => {
  const { repo, options, handIn } = shop();
  const citations = [
    cite("src/mail.ts", FILES["src/mail.ts"]),
    cite("src/export.ts", QUOTE),
    cite("src/export.ts", 'DEFAULT_BACKGROUND = "white"'),
    cite("src/render.ts", FILES["src/render.ts"]),
  ];
  const { id } = await handIn({ exists: [claim("Yes.", ...citations)] });
  write(repo, { "src/export.ts": `\n\n${EXPORT.replace("white", "none")}` });
  rmSync(join(repo, "src/render.ts"));
  expect(await showCheck(id.slice(0, 4), options)).toMatchObject({
    code_changed: true,
    citations_now: [
      { status: "holds" },
      { status: "moved", now: { start: 8, end: 8 } },
      { status: "gone" },
      { status: "gone" },
    ],
  });
});

test("a rejected claim stays out of the check until that is undone", async () => {
  const exists = ["First.", "Second."].map((text) => claim(text, cite("src/export.ts", QUOTE)));
  const { options } = await withModel(shop(), { answer: reading({ exists }) });
  const { id } = await check(INTENT, options);

  await rejectClaim(id, 1, options);
  expect(await check(INTENT, options)).toMatchObject({
    exists: [{ number: 2 }],
    rejected: [{ claim: "First." }],
  });
  expect((await rejectClaim(id, 2, options)).verdict).toBe("unknown");
  expect(await rejectClaim(id, 1, { ...options, undo: true })).toMatchObject({
    verdict: "partial",
    exists: [{ claim: "First." }],
  });
  await expect(rejectClaim(id, 3, options)).rejects.toMatchObject({ code: "claim_not_found" });
});

test("checks are removed all together or not at all", async () => {
  const { options, handIn } = shop();
  const { id } = await handIn();
  for (const other of ["", "../../settings"])
    await expect(removeChecks([id, other], options)).rejects.toMatchObject({
      code: "check_not_found",
    });
  expect(await idsIn(options)).toEqual([id]);
  await removeChecks([id], options);
  expect(await idsIn(options)).toEqual([]);
});
