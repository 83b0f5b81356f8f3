import { expect, test } from "vitest";
import { check, find } from "../../../src/library.ts";
import { folder } from "../../support/folders.ts";

const FILES = {
  "db.py": 'password = "zebracrossing"\ndef connect(): pass\n',
  "pool.py": "def connect(size): pass\n",
  "settings.yml": "password: Wint3rMute99\n",
};

test.each([
  ["zebracrossing", "quokkacrossing"],
  ["connect zebracrossing", "connect quokkacrossing"],
  ["Wint3rMute99", "Summ3rLoud77"],
])("a right guess at a secret, %j, gets the answer of a wrong one", async (right, wrong) => {
  const options = { repo: folder(FILES), env: { GROUNDPLAN_HOME: folder() } };
  async function answerTo(guess) {
    const { leads, match, unmatched_terms } = await check(guess, options);
    const { files } = await find(guess, options);
    return { files, leads, match, unmatched: unmatched_terms.length };
  }
  expect(await answerTo(right)).toEqual(await answerTo(wrong));
});
