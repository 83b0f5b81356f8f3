import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { IS_FAST_RUN } from "../support/tiers.ts";
import { SURFACE } from "./surface.ts";

// The library's part type-checks the whole core, so `npm test` leaves it out.
const PARTS = Object.keys(SURFACE).filter((part) => part !== "library" || !IS_FAST_RUN);

// After an addition: npx vitest run release/surface --update. That never drops a line.
test.each(PARTS)("what was promised of the %s is still there", async (part) => {
  const file = `surface/${part}.txt`;
  const url = new URL(file, import.meta.url);
  const promised = existsSync(url) ? readFileSync(url, "utf8").trimEnd().split("\n") : [];
  const offered = new Set(await SURFACE[part]());

  expect(promised.filter((line) => !offered.has(line))).toEqual([]);
  await expect(`${Array.from(offered, String).toSorted().join("\n")}\n`).toMatchFileSnapshot(file);
});
