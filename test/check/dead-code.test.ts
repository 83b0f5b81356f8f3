import { expect, test } from "vitest";
import { check, previewPlan, showCheck } from "../../src/library.ts";
import { write } from "../support/folders.ts";
import { cite, claim, INTENT, shop } from "./shop.ts";

const DEF = "def export_pdf(invoice):";
const LIVE = `${DEF}\n    return render(invoice)\n`;

test("a quote that lies in a comment bears no claim", async () => {
  const dead = {
    "line.py": `# removed: ${DEF}\n`,
    "trailing.py": `total = add_up(lines)  # ${DEF}\n`,
    "docstring.py": `"""\n${LIVE}"""\n`,
    "block.c": `#if 0\n${LIVE}#endif\n`,
    "page.html": `<!--\n${LIVE}-->\n`,
  };
  const stub = cite("stub.py", `pass  # ${DEF}`);
  const citations = [...Object.keys(dead).map((path) => cite(path, DEF)), stub];
  const result = await shop({ ...dead, [stub.path]: stub.quote }).handIn({
    exists: citations.map((citation) => claim("It exports.", citation)),
  });
  expect(result).toMatchObject({ verdict: "unknown", exists: [] });
  for (const { reason } of result.unverified) expect(reason).toContain("only in a comment");
});

test("whole lines are shown, code before a comment, and a comment only where it looks like one", async () => {
  const { exists } = await shop({
    "a.py": `# ${DEF}\n${DEF}  # for accountants\n    """\n    Sends every page.\n    """\n`,
    "b.ts": 'if (false) open("https://example.com/invoices");\n',
  }).handIn({
    exists: [
      claim("A", cite("a.py", DEF), cite("a.py", `# ${DEF}`), cite("a.py", "Sends every page")),
      claim("B", cite("b.ts", "example.com/invoices")),
    ],
  });
  expect(exists.map(({ citations }) => citations)).toEqual([
    [cite("a.py", `${DEF}  # for accountants`, 2), cite("a.py", `# ${DEF}`, 1)],
    [cite("b.ts", 'if (false) open("https://example.com/invoices");')],
  ]);
});

test("code that was commented out since is gone, and a cited comment still holds", async () => {
  const note = "# Accountants need every page.";
  const later = {
    "line.py": `# ${DEF}\n#     return render(invoice)\n`,
    "first.py": `# ${LIVE}`,
    "block.py": `'''\n${LIVE}'''\n`,
    "kept.py": `# ${DEF}\n${LIVE}${note}\n`,
  };
  const { repo, options, handIn } = shop(
    Object.fromEntries(Object.keys(later).map((path) => [path, `${LIVE}${note}\n`])),
  );
  const citations = [
    cite("line.py", DEF),
    cite("first.py", LIVE),
    cite("block.py", LIVE),
    cite("kept.py", DEF),
    cite("kept.py", note),
  ];
  const { id } = await handIn({ exists: [claim("It exports.", ...citations)] });
  write(repo, later);
  const { citations_now } = await showCheck(id, options);
  expect(citations_now.map(({ status }) => status).join(" ")).toBe("gone gone gone moved moved");
});

test("a claim of which only a comment is left reaches no planner", async () => {
  const note = "# Accountants need every page.";
  const { repo, options, handIn } = shop({ "a.py": `${note}\n${LIVE}` });
  const { id } = await handIn({
    exists: [claim("It exports.", cite("a.py", DEF), cite("a.py", note))],
  });
  const planned = async () => JSON.stringify(await previewPlan(INTENT, { ...options, check: id }));
  expect(await planned()).toContain("It exports.");
  write(repo, { "a.py": `${note}\n# ${DEF}\n` });
  expect(await planned()).not.toContain("It exports.");
});

test("a passage of prose in a docstring holds when it moves", async () => {
  const prose = `"""\n${"Filler.\n".repeat(30)}Walruses migrate north\n${"Filler.\n".repeat(30)}"""\n`;
  const { repo, options } = shop({ "a.py": prose });
  const { id } = await check("walruses migrate", options);
  write(repo, { "a.py": `import os\n${prose}` });
  expect((await showCheck(id, options)).citations_now).toMatchObject([{ status: "moved" }]);
});
