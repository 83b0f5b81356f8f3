import { expect, test } from "vitest";
import { find } from "../../src/library.ts";
import { folder } from "../support/folders.ts";

test("a reason shows a word as the file has it", async () => {
  const repo = folder({
    "poll.js": "start(poll);\n",
    "voice.js": "start(poll, Polly);\n",
    "feed.js": "show(entry.Language);\n",
  });
  const { files } = await find("Polly EntryLanguage", { repo, env: { GROUNDPLAN_HOME: folder() } });
  expect(Object.fromEntries(files.map(({ path, why }) => [path, why]))).toEqual({
    "poll.js": ["path matches poll", "text matches poll"],
    "voice.js": ["text matches Polly"],
    "feed.js": ["text matches entry.Language"],
  });
});
