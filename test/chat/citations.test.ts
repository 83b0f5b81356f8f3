import { expect, test } from "vitest";
import { lines, shop } from "../check/shop.ts";
import { chatting } from "./talking.ts";

const setting = (at) => `export const setting${at} = computeValue(${at});`;

test("a reply of thousands of citations has each marked at its own line", async () => {
  const count = 1000;
  const repeated = "flushPendingWrites(queue);";
  const place = shop({
    "src/a.ts": lines(count, setting),
    "src/b.ts": lines(count, () => repeated),
  });
  const cited = lines(
    count,
    (at) => `\`a.ts:${at + 1}\` \`${setting(at)}\` and \`b.ts:${at + 1}\` \`${repeated}\``,
  );
  const { say } = await chatting(place, [`${cited}\n\`a.ts:1\` \`${setting(7)}\``]);

  const { citations } = (await say("Where are the settings?")).conversation.messages[1];
  expect(citations.map(({ status, start }) => `${status} ${start}`)).toEqual([
    ...Array.from({ length: 2 * count }, (_, at) => `verified ${Math.floor(at / 2) + 1}`),
    "verified 8",
  ]);
});
