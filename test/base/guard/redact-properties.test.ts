import * as fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { redact, REDACTED } from "../../../src/base/guard/redact.ts";
import { FORMS, written } from "./forms.ts";
import { KEY_BODY, pem, TOKENS } from "./made-up.ts";

const FRAGMENTS = [
  ..."\"'`\\=:;,(){}[]<>|$%#@/ \n-".split(""),
  ..."password token api_key x_key secret value name hunter2 word :// Bearer curl".split(" "),
  ..."kind: Secret|data:|apiKeys:|- |\n- |mysql |-p|echo |<a>|</a>|<<EOT\n|---".split("|"),
  ...pem(),
  ": ",
  " = ",
  "\n  ",
  '"""',
  "password=",
  "password: ",
  REDACTED,
];
const PATHS = [undefined, "a.ts", "a.yml", "a.sh", "a.json", "a.csv", "locales/de.yml"];

const noise = fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 40, size: "max" });
const anyPath = fc.constantFrom(...PATHS);
const RUNS = { numRuns: 1000 };

test("every line stays where it was", () => {
  fc.assert(
    fc.property(noise, anyPath, (text, path) => {
      expect(redact(text, path).split("\n")).toHaveLength(text.split("\n").length);
    }),
    RUNS,
  );
});

test("a second redaction changes nothing", () => {
  fc.assert(
    fc.property(noise, anyPath, (text, path) => {
      const once = redact(text, path);
      expect(redact(once, path)).toBe(once);
    }),
    RUNS,
  );
});

test("a planted secret survives no surroundings", () => {
  const planted = fc.constantFrom(
    ...TOKENS.slice(0, 6).map(([, token]) => [token, token]),
    ['password = "s3same"', "s3same"],
    ['"api_key": "s3same"', "s3same"],
    ["postgres://app:s3same@db", "s3same"],
    [pem().join("\n").replace(KEY_BODY[0], `s3same${KEY_BODY[0]}`), "s3same"],
  );
  fc.assert(
    fc.property(noise, planted, noise, anyPath, (before, [line, secret], after, path) => {
      expect(redact(`${before}\n${line}\n${after}`, path)).not.toContain(secret);
    }),
    RUNS,
  );
});

const word = fc.stringMatching(/^[a-z]{3,8}$/);
const otherFields = fc.dictionary(
  word.map((name) => `x${name}`),
  word,
  { maxKeys: 4, noNullPrototype: true },
);
const WRITERS = [
  ["a.json", (data) => JSON.stringify(data)],
  ["a.json", (data) => JSON.stringify(data, null, 2)],
  ["a.yml", (data) => stringify(data)],
  ["a.yml", (data) => stringify(data, { indentSeq: false, defaultStringType: "QUOTE_DOUBLE" })],
  [undefined, (data) => `Apply this:\n\n${stringify(data)}`],
];

test("structure tells a secret in any format, order and depth", () => {
  const telling = fc.constantFrom(
    { kind: "Secret", data: { gadget: "sesame" } },
    { name: "DB_PASSWORD", value: "sesame" },
    { sensitive: true, default: "sesame" },
    { apiKeys: ["first", "sesame"] },
    { adminPassword: { value: "sesame" } },
    { Jwt: { Key: "sesame" } },
  );
  const record = fc.tuple(telling, otherFields).chain((parts) => {
    const fields = parts.flatMap((part) => Object.entries(part));
    return fc.shuffledSubarray(fields, { minLength: fields.length }).map(Object.fromEntries);
  });
  const levels = fc.array(fc.boolean(), { maxLength: 4 });
  fc.assert(
    fc.property(record, levels, fc.constantFrom(...WRITERS), (fields, isList, [path, write]) => {
      const data = isList.reduce((inner, list) => (list ? [inner] : { inner }), fields);
      const result = redact(write({ data, after: "shown" }), path);
      expect(result).not.toContain("sesame");
      expect(result).toContain("shown");
    }),
    { numRuns: 500 },
  );
});

test("a form cut off anywhere keeps its lines, and settles", () => {
  const forms = fc.constantFrom(...Object.values(FORMS).flat());
  fc.assert(
    fc.property(forms, fc.nat(200), ([path, form], length) => {
      const text = written(form).slice(0, length);
      const once = redact(text, path);
      expect(once.split("\n")).toHaveLength(text.split("\n").length);
      expect(redact(once, path)).toBe(once);
    }),
    RUNS,
  );
});

// With quadratic time, any of these would outlast the test run.
test.each([
  "x_key=",
  "token:f(",
  'password="',
  "a://b:",
  "eyJ-",
  "name: x_key value: ",
  pem()[0],
  "curl -u ",
  "secrets:[",
  "<key a='b'/><a>",
  "- ",
  "|password\n",
  "secret=<<EOT\n",
])("300 KB that repeat %j are redacted", (unit) => {
  const line = unit.repeat(300_000 / unit.length);
  expect(redact(`${line}\npassword: "s3same"`, "a.md")).not.toContain("s3same");
});
