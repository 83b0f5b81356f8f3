import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { exportPlan, plan, rejectClaim, showCheck, showPlan } from "../../src/library.ts";
import { connect } from "../mcp/client.ts";
import { draft, pack, packages, planner } from "../plan/planner.ts";
import { folder, write } from "../support/folders.ts";
import { cite, claim, EXPORT, INTENT, QUOTE, reading, shop } from "./shop.ts";

const OPTION = claim("The background is an option.", cite("src/export.ts", QUOTE));
const REWORDED = claim("Callers may pick any colour.", ...OPTION.citations);
const RENDER = claim(
  "Invoices are painted.",
  cite("src/render.ts", "return paint(invoice, style);"),
);

const said = (claims) => claims.map((each) => each.claim);

test("a rejection holds in later checks, however the claim is worded or cited, until its code changes", async () => {
  const { repo, options, handIn } = shop();
  await rejectClaim((await handIn()).id, 1, options);
  write(repo, { "README.md": "# Shop\n", "src/export.ts": `// Exports.\n${EXPORT}` });

  const wider = cite("src/export.ts", EXPORT.split("\n").slice(4, 7).join("\n"));
  const nearby = cite("src/export.ts", 'export const DEFAULT_BACKGROUND = "white";');
  for (const again of [
    OPTION,
    REWORDED,
    claim("A colour can be passed.", wider, ...RENDER.citations),
    claim("The background is already an option.", nearby),
  ]) {
    const { exists, rejected } = await handIn({ exists: [again] });
    expect([exists, said(rejected)]).toEqual([[], [again.claim]]);
  }

  const changed = QUOTE.replace("DEFAULT_BACKGROUND", '"clear"');
  write(repo, { "src/export.ts": changed });
  const anew = claim(OPTION.claim, cite("src/export.ts", changed));
  expect((await handIn({ exists: [anew] })).rejected).toEqual([]);
});

test("a rejection spares other claims, even on the same lines, and other intents", async () => {
  const { repo, home, options, handIn } = shop();
  const sameLine = claim("White is the fallback colour.", ...OPTION.citations);
  await rejectClaim((await handIn({ exists: [OPTION, sameLine, RENDER] })).id, 1, options);
  const later = await handIn({ exists: [RENDER, sameLine, OPTION] });
  expect(said(later.exists)).toEqual([RENDER.claim, sameLine.claim]);

  const { read } = await connect(repo, { home });
  const submit = (intent) => read("submit_reading", { intent, reading: reading() });
  expect(await submit(INTENT)).toMatch(/Verdict: unknown[^]*Rejected by the user.*\n- The back/);
  expect(await submit("Let customers choose a colour")).not.toContain("Rejected");
});

test("rejecting and undoing in one check does so in every check of the intent", async () => {
  const { options, handIn } = shop();
  const [first, second] = [await handIn(), await handIn({ exists: [RENDER, REWORDED] })];
  await rejectClaim(first.id, 1, options);
  expect(said((await showCheck(second.id, options)).rejected)).toEqual([REWORDED.claim]);
  await rejectClaim(second.id, 2, { ...options, undo: true });
  expect((await showCheck(first.id, options)).rejected).toEqual([]);
  expect((await handIn()).rejected).toEqual([]);
});

test("planners get no claim that was rejected in an earlier check, and the plan says so", async () => {
  const { repo, options, handIn, requests } = await planner({
    reading: [reading({ exists: [REWORDED] })],
  });
  await rejectClaim((await handIn()).id, 1, options);
  write(repo, { "README.md": "# Shop\n" });
  const made = await plan(INTENT, options);
  expect(JSON.stringify(requests.map(({ body }) => body))).not.toContain(REWORDED.claim);
  expect(made.codebase_check.note).toContain("Left out of it: 1 claim that was rejected.");
});

test("a plan and its exports say when they rest on a claim that was rejected afterwards", async () => {
  const { options } = await planner({ draft: [draft([pack()], { left_out: [1] })] });
  const { id, codebase_check } = await plan(INTENT, options);
  await rejectClaim(codebase_check.id!, 1, options);

  const shown = await showPlan(id, options);
  expect(shown.left_out).toMatchObject([{ rejected: true }]);
  expect(packages(shown)[0].approach.builds_on).toEqual([]);
  for (const to of ["markdown", "speckit", "openspec", "taskmaster"]) {
    const { written } = await exportPlan(id, { ...options, to, out: folder() });
    expect(written.map((path) => readFileSync(path, "utf8")).join()).toContain(
      "Work was left out because of 1 claim that has since been rejected",
    );
  }
});
