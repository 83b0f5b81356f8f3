import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText, loadEncoding } from "../../../src/base/text/decode.ts";
import { encodeLike } from "../../../src/base/text/encode-like.ts";

const lines = fc.array(fc.string({ unit: "grapheme", minLength: 1 }), { minLength: 1 });
const ENCODERS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
];

test("any text comes back the same, whatever its Unicode encoding and line ends", () => {
  const lineEnd = fc.constantFrom("\n", "\r\n", "\r");
  fc.assert(
    fc.property(lines, lineEnd, fc.constantFrom(...ENCODERS), (text, end, encode) => {
      expect(decodeText(encode(text.join(end)))).toBe(text.join("\n"));
    }),
  );
});

test("bytes that are not UTF-8 never move or harm the lines of code", () => {
  const comment = fc
    .uint8Array({ min: 0x80 })
    .map((bytes) => Buffer.from(bytes).toString("latin1"));
  fc.assert(
    fc.property(fc.array(comment, { minLength: 1 }), (comments) => {
      const text = comments.map((each) => `// ${each}\ncode();`).join("\n");
      const decoded = decodeText(Buffer.from(text, "latin1"))?.split("\n");
      expect(decoded?.filter((_, at) => at % 2 === 1)).toEqual(comments.map(() => "code();"));
    }),
  );
});

test.for([
  ["windows-1252", "“café” 5 €", "93636166e99420352080"],
  ["windows-1253", "Καλημέρα", "cae1ebe7ecddf1e1"],
  ["windows-1251", "Привет", "cff0e8e2e5f2"],
  ["shift_jis", "ユーザーを検索", "8386815b8355815b82f08c9f8df5"],
  ["gbk", "用户登录", "d3c3bba7b5c7c2bc"],
  ["euc-kr", "사용자 로그인", "bbe7bfebc0da20b7ceb1d7c0ce"],
])("%s is read when it is named, and is never guessed", async ([encoding, text, hex]) => {
  await loadEncoding(encoding);
  const bytes = Buffer.from(hex, "hex");
  expect(decodeText(bytes, encoding)).toBe(text);
  expect(decodeText(bytes)).toContain("\ufffd");
  expect(decodeText(Buffer.from(`\ufeff${text}`), encoding)).toBe(text);
});

test("an edit keeps every byte of a file that is not UTF-8, or is refused", () => {
  const before = Buffer.from("Größe\nold\n", "latin1");
  const text = decodeText(before)!;
  expect(encodeLike(before, text.replace("old", "new"))?.toString("latin1")).toBe("Größe\nnew\n");
  expect(encodeLike(before, `${text}é`)).toBeUndefined();
  expect(encodeLike(before, `new\n${text}`)).toBeUndefined();
});

test("a NUL far into a file makes it no more binary with CRLF than with LF", () => {
  const text = `${"line\n".repeat(2000)}\0\n`;
  expect(decodeText(Buffer.from(text.replaceAll("\n", "\r\n")))).toBe(text);
});
