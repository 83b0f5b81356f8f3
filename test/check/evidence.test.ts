import { expect, test } from "vitest";
import { describeCheck } from "../../src/cli/check/view.ts";
import {
  check,
  checkAsMarkdown,
  find,
  gatherEvidence,
  previewCheck,
  showCheck,
} from "../../src/library.ts";
import { cli } from "../support/cli.ts";
import { commit, folder, repository } from "../support/folders.ts";

const many = (count, make) => Array.from({ length: count }, (_, n) => make(n));

const APP = {
  "app/services/cleanup.py": [
    ...many(
      60,
      (n) =>
        `def chore_${n}(thing_${n}):\n    thing_${n}.polish(${n})\n    return thing_${n}.shine\n`,
    ),
    "def archive_stale_bookmarks(profile):",
    "    if not profile.auto_archive_days:",
    "        return",
    "",
    "    cutoff = now() - days(profile.auto_archive_days)",
    "    for stale in profile.saved.before(cutoff):",
    "        stale.put_away()",
    "",
  ].join("\n"),
  "app/models.py": `class Profile(Model):\n${many(80, (n) => `    flag_${n} = BooleanField()\n`).join("")}    auto_archive_days = IntegerField(default=0)\n`,
  "app/conf.py": `${many(40, (n) => `register("knob_${n}")\n`).join("")}set_default("autoarchivedays", 90)\n`,
  "app/templates/settings.html": '<input name="auto_archive_days"> {{ t "prefs.tidy" }}\n',
  "locales/en.json": '{\n  "prefs.tidy": "Tidy up after"\n}\n',
  "app/static/vendor/jquery.js": "function archive(bookmarks) { return stale; }\n",
  "app/mail.py": "def send(letter):\n    post(letter)\n",
  "app/__snapshots__/page.json": "{}\n",
  "res/drawable/star.xml": "<vector/>\n",
  ...Object.fromEntries(many(9, (n) => [`app/migrations/000${n}_step.py`, "operations = []\n"])),
};
const INTENT = "archive stale bookmarks automatically after some days";

const within = (repo) => ({ repo, env: { GROUNDPLAN_HOME: folder() } });

test("the deciding definition is shown whole, with its field and label, and spare room stays empty", async () => {
  const { pages, files } = await gatherEvidence(INTENT, within(repository(APP)));

  expect(pages).toHaveLength(1);
  expect(pages[0]).toContain(
    [
      "241| def archive_stale_bookmarks(profile):",
      "242|     if not profile.auto_archive_days:",
      "243|         return",
      "245|     cutoff = now() - days(profile.auto_archive_days)",
      "246|     for stale in profile.saved.before(cutoff):",
      "247|         stale.put_away()",
    ].join("\n"),
  );
  expect(pages[0]).toContain("auto_archive_days = IntegerField(default=0)");
  expect(pages[0]).toContain('set_default("autoarchivedays", 90)');
  expect(pages[0]).toContain("Tidy up after");
  expect(pages[0]).not.toContain("chore_30");
  expect(files).not.toContain("app/static/vendor/jquery.js");
  expect(files).not.toContain("app/mail.py");
  expect(pages[0].length).toBeLessThan(4000);
});

test("a long definition gives its head and the lines that matter", async () => {
  const steps = (from) => many(150, (n) => `    step_${from + n}(order)\n`).join("");
  const repo = repository({
    "shop.py": `${"\n".repeat(20_000)}def checkout(order):\n${steps(0)}    apply_voucher(order)\n${steps(150)}`,
  });
  const { pages } = await gatherEvidence("vouchers should expire", within(repo));

  expect(pages[0]).toContain("20001| def checkout(order):");
  expect(pages[0]).toContain("20152|     apply_voucher(order)");
});

test("however much matches, a page fits a tool's result, a check's requests 35 KB, and no line comes twice", async () => {
  const file = (n) =>
    many(
      80,
      (m) => `def export_invoice_${n}_${m}(invoice):\n    return "the invoice, exported as ${m}"\n`,
    ).join("\n");
  const options = within(
    repository(
      Object.fromEntries(
        many(400, (n) => [`area_${n % 50}/invoice_export_${n}.py`, n < 20 ? file(n) : "x = 1\n"]),
      ),
    ),
  );
  const { pages } = await gatherEvidence("export an invoice", {
    ...options,
    words: ["pdf", "invoice"],
  });
  const { requests } = await previewCheck("export an invoice", options);

  expect(pages.length).toBeGreaterThan(1);
  for (const page of pages) expect(Buffer.byteLength(JSON.stringify(page))).toBeLessThan(9700);
  const heads = pages.join("\n").match(/^\d+\| def export_invoice_\w+/gm);
  expect(new Set(heads).size).toBe(heads.length);
  expect(
    Buffer.byteLength(requests.map(({ system, prompt }) => system + prompt).join("")),
  ).toBeLessThan(35_000);
});

test("the outline leaves out snapshots, assets and runs of migrations", async () => {
  const { requests } = await previewCheck(INTENT, within(repository(APP)));
  const outline = requests[0].prompt.split("# Outline")[1];

  expect(outline).toContain("mail.py");
  expect(outline).toContain("migrations/");
  expect(outline).not.toMatch(/0003_step|star\.xml|page\.json/);
});

test("an agent's evidence has what was reverted, and why", async () => {
  const repo = repository(APP);
  const tried = commit(
    repo,
    { "app/purge.py": "def purge_trash():\n    wipe()\n" },
    "Purge the trash nightly",
  );
  commit(
    repo,
    { "app/purge.py": "" },
    `Revert "Purge the trash nightly"\n\nThis reverts commit ${tried}.\n\nPeople lost their drafts.`,
  );

  const { pages } = await gatherEvidence("purge the trash nightly", within(repo));
  expect(pages[0]).toContain("> People lost their drafts.");
});

test("with no model, a check leads with the best feature's layers, and says when the match is weak", async () => {
  const { run } = cli({ cwd: repository(APP) });
  const strong = await run(["check", INTENT]);
  const weak = await run(["check", "read bookmarks aloud through a kitchen loudspeaker"]);

  expect(strong.stdout).toMatch(
    /Best match: auto_archive_days\n +Label +locales\/en\.json:2[^]*Interface[^]*Model[^]*Logic/,
  );
  expect(strong.stdout).not.toContain("Weak match");
  expect(weak.stdout).toContain("Weak match");
});

test("a stored best match is shown at today's lines, without those that are gone", async () => {
  const repo = repository(APP);
  const options = within(repo);
  const { id, feature } = await check(INTENT, options);
  const [label, gone] = feature.places;
  commit(repo, { [label.path]: `\n${APP[label.path]}`, [gone.path]: "\n" }, "Rework");

  const shown = await showCheck(id, options);
  const terminal = describeCheck(shown, 100).join("\n");
  for (const text of [checkAsMarkdown(shown), terminal]) {
    const [match] = /Best match[^]*?(?:Best passages|Also:)/.exec(text);
    expect(match).toContain(`${label.path}:${label.start + 1}`);
    expect(match).not.toContain(gone.path);
  }
});

test("--words leads to code that shares no word with the intent, and no stored check stands in for it", async () => {
  const { json } = cli({ cwd: repository(APP) });
  const plain = await json(["check", "notify people"]);
  const guessed = await json(["check", "notify people", "--words", "letter,post"]);
  const found = await json(["find", "notify people", "--words", "letter"]);

  expect(plain.leads).toEqual([]);
  expect(guessed).toMatchObject({
    intent: "notify people",
    reused: false,
    leads: [{ path: "app/mail.py" }],
  });
  expect(found.files[0].path).toBe("app/mail.py");
});

test("a pasted issue is searched by what its author wrote", async () => {
  const form = [
    "Describe the wonderful benefits for existing customers",
    "Could your goal be achieved through other means?",
  ];
  const repo = repository({
    ...APP,
    ".github/ISSUE_TEMPLATE/idea.yml": `name: Bookmarks idea\nbody:\n${form.map((label) => `  - attributes:\n      label: ${label}\n`).join("")}`,
  });
  const issue = `### Describe the feature you'd like\n\n${INTENT}\n\n### ${form[0]}\n\n_No response_\n\n### ${form[1]}\n\nNo\n\n- [x] I have searched for duplicates\n`;

  const { files } = await find(issue, within(repo));
  const result = await check(issue, within(repo));
  expect(files[0].path).toBe("app/services/cleanup.py");
  expect(JSON.stringify([files, result.leads])).not.toContain("ISSUE_TEMPLATE");
  expect(result.unmatched_terms).not.toContain("duplicates");
  expect(result.intent).toBe(issue.trim());
});

test("a word that is only a part of a longer name is said to be near that name", async () => {
  const { text } = await gatherEvidence(INTENT, {
    ...within(repository(APP)),
    words: ["auto_archive"],
  });
  expect(text).toContain('"auto_archive": in 0 files. Only near it, such as "auto_archive_days"');
});
