import { isUtf8 } from "node:buffer";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeText, toPlainUtf8 } from "../../src/base/text/decode.ts";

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

test("any bytes give plain UTF-8 or a reason", () => {
  const start = fc.constantFrom("", "efbbbf", "fffe", "feff", "6100", "0061");
  fc.assert(
    fc.property(start, fc.uint8Array(), (mark, rest) => {
      const plain = toPlainUtf8(Buffer.concat([Buffer.from(mark, "hex"), rest]));
      if (typeof plain === "string") return;
      expect(isUtf8(plain)).toBe(true);
      expect(plain.toString()).not.toMatch(/^\ufeff|\r/);
    }),
    { numRuns: 1000 },
  );
});

test("a guess at a legacy encoding never moves or harms the lines of code", () => {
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
  ["Größe für Straße", "4772f6df652066fc722053747261df65"],
  ["“café” 5 €", "93636166e99420352080"],
  ["ユーザーを検索", "8386815b8355815b82f08c9f8df5"],
  ["用户登录", "d3c3bba7b5c7c2bc"],
  ["使用者登入", "a8cfa5ceaaccb56ea44a"],
  ["儲存設定檔", "c078a673b35da977c0c9"],
  ["사용자 로그인", "bbe7bfebc0da20b7ceb1d7c0ce"],
  ["파일을 저장합니다", "c6c4c0cfc0bb20c0fac0e5c7d5b4cfb4d9"],
  ["ユーザーを探す", "a5e6a1bca5b6a1bca4f2c3b5a4b9"],
  ["保存配置", "b1a3b4e6c5e4d6c3"],
  ["Привет мир", "cff0e8e2e5f220ece8f0"],
  ["Привет", "cff0e8e2e5f2"],
  ["é\ufffd", "efbbbfc3a9ff"],
])("a comment as short as %s is decoded", ([text, hex]) => {
  expect(decodeText(Buffer.from(`${hex}0a`, "hex"))).toBe(`${text}\n`);
});

test("a NUL far into a file makes it no more binary with CRLF than with LF", () => {
  const text = `${"line\n".repeat(2000)}\0\n`;
  expect(decodeText(Buffer.from(text.replaceAll("\n", "\r\n")))).toBe(text);
});
