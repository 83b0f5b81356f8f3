import { expect, test } from "vitest";
import { shop } from "./shop.ts";

test("a definition that is commented out neither exists nor can be relied on", async () => {
  const { found, run } = shop({ "src/fax.ts": "/*\nexport function sendFax(to) {}\n*/\n" });
  expect(await found("Add a new function `sendFax` to `src/fax.ts`.")).toEqual([]);
  expect((await run("Reuse the existing `sendFax()` function.")).findings).toMatchObject([
    { severity: "warning", message: expect.stringContaining("only a comment") },
  ]);
});
