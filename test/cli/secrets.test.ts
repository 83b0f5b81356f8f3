import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { KEY_BODY, mixed, pem } from "../base/guard/made-up.ts";
import { cite, claim, reading, shop, withModel } from "../check/shop.ts";
import { cli } from "../support/cli.ts";
import { commit } from "../support/folders.ts";
import { rawResponse } from "../support/model-server.ts";

const TOKEN = ["gh", "p_", mixed(36)].join("");
const [DSN_PASSWORD, NAMED, HIDDEN] = ["zq7wplumvex", "kx9trelmoz4", "vb3nardlequ"];
const SECRETS = [
  TOKEN.slice(4, 20),
  DSN_PASSWORD,
  NAMED,
  HIDDEN,
  KEY_BODY[0].slice(0, 20),
  KEY_BODY[1],
];

const LEAKY = [
  `invoice_client = connect("${TOKEN}")`,
  `invoice_database = "postgres://shop:${DSN_PASSWORD}@db/invoices"`,
  `invoice_password = "${NAMED}"`,
  ...pem(),
  "invoice_background = transparent",
].join("\n");
const INTENT = `Export invoices with ${TOKEN}\n${LEAKY}`;

const LEAKY_READING = reading({
  exists: [
    claim(
      LEAKY,
      cite("src/invoice.py", LEAKY),
      cite("src/invoice.py", "invoice_background = transparent"),
    ),
    claim(LEAKY, cite(TOKEN, LEAKY), cite(".env", `INVOICE=${HIDDEN}`)),
  ],
  missing: [LEAKY],
  smallest_change: LEAKY,
  touches: [{ path: TOKEN, action: "change" }],
  unknown: [LEAKY],
});

function leakyShop() {
  const hidden = `INVOICE=${HIDDEN}`;
  const place = shop({ ".env": hidden, "secrets/invoice.txt": hidden, "invoices.csv": hidden });
  commit(
    place.repo,
    { "src/invoice.py": LEAKY },
    `Export invoices with ${TOKEN} password="${NAMED}"`,
  );
  return place;
}

function leaksIn(home, ...seen) {
  const stored = readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));
  const everything = [JSON.stringify(seen), ...stored].join("\n").toLowerCase();
  return SECRETS.filter((secret) => everything.includes(secret.toLowerCase()));
}

test("no secret reaches a request, the output, the stored checks or the cache", async () => {
  const place = leakyShop();
  const choice = {
    files: ["src/invoice.py", ".env", "secrets/invoice.txt", "invoices.csv"],
    words: [TOKEN, LEAKY],
  };
  const { env, requests } = await withModel(place, { choice, answer: LEAKY_READING });
  const { run, json } = cli({ cwd: place.repo, home: place.home, env });

  const result = await json(["check", INTENT]);
  const runs = [
    await run(["checks", "show", result.id]),
    await run(["check", INTENT, "--no-model", "--markdown"]),
    await run(["check", INTENT, "--dry-run"]),
    await run(["check", INTENT, "--reading", "-", "--json"], {
      input: JSON.stringify(LEAKY_READING),
    }),
    await run(["find", "export invoices", "--json"]),
  ];

  expect(runs.map(({ status }) => status)).toEqual([0, 0, 0, 0, 0]);
  expect(requests[1].text).toContain("invoice_password");
  expect(result.exists[0].citations).toMatchObject([{ start: 1, end: 9 }, { start: 9 }]);
  expect(leaksIn(place.home, result, runs, requests)).toEqual([]);
});

test("no secret reaches an error, or the second try after an invalid answer", async () => {
  const place = leakyShop();
  const replies = [LEAKY, rawResponse({ status: 400, body: { error: { message: LEAKY } } })];
  const { env, requests } = await withModel(place, { replies });
  const { run } = cli({
    cwd: place.repo,
    home: place.home,
    env: { ...env, GROUNDPLAN_DEBUG: "1" },
  });

  const runs = await Promise.all([
    run(["check", INTENT, "--json"]),
    run(["check", "invoices", "--also", TOKEN, "--json"]),
    run(["check", "invoices", "--reading", "-"], { input: `{"verdict": ${TOKEN}}` }),
    run(["check", "invoices", "--reading", "-"], { input: NAMED }),
    run([INTENT]),
  ]);
  expect(runs.map(({ status }) => status)).toEqual([3, 2, 2, 2, 2]);
  expect(leaksIn(place.home, runs, requests)).toEqual([]);
});
