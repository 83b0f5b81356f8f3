import * as fc from "fast-check";
import { expect, test } from "vitest";
import { redact, REDACTED } from "../../src/base/guard/redact.ts";
import { KEY_BODY, pem, TOKENS } from "./made-up.ts";

const FRAGMENTS = [
  ..."\"'`\\=:;,(){}[]<>|$%#@/ \n-".split(""),
  ..."password token api_key x_key secret value name hunter2 word :// Bearer curl".split(" "),
  ...pem(),
  ": ",
  " = ",
  "\n  ",
  '"""',
  "password=",
  "password: ",
  REDACTED,
];
const PATHS = [undefined, "a.ts", "a.yml", "a.sh", "locales/de.yml"];

const noise = fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 40, size: "max" });
const anyPath = fc.constantFrom(...PATHS);
const RUNS = { numRuns: 1500 };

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

// With quadratic time, any of these would outlast the test run.
test.each(["x_key=", "token:f(", 'password="', "a://b:", "eyJ-", "name: x_key value: ", pem()[0]])(
  "a line of 900 KB that repeats %j is redacted",
  (unit) => {
    const line = unit.repeat(900_000 / unit.length);
    expect(redact(`${line}\npassword: "s3same"`, "a.yml")).not.toContain("s3same");
  },
);
