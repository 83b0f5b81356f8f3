import { expect, test } from "vitest";
import { listSandboxes } from "../../src/code/sandbox/maintenance.ts";
import { planConversation } from "../../src/library.ts";
import { openHome } from "../../src/local/workspace.ts";
import { INTENT } from "../check/shop.ts";
import { planner } from "../plan/planner.ts";
import { cli } from "../support/cli.ts";
import { commit } from "../support/folders.ts";
import { calling } from "../support/model-server.ts";
import { chatting, run } from "./talking.ts";

test("/plan ends a conversation in a plan, at its commit and with its decisions in view", async () => {
  const place = await planner();
  const { say, chat } = await chatting({ options: place.options }, ["Which formats?", "Noted."]);
  await say(INTENT);
  await say("Only for PDF");
  const pinned = chat.conversation().commit;
  commit(place.options.repo, { "later.ts": "later();" });

  const { json } = cli({ cwd: place.options.repo, env: place.options.env });
  const { plan } = await json(["chat", "--continue"], { input: "/plan\nNever sent\n" });
  expect(plan).toMatchObject({ commit: pinned, workstreams: [{ title: "Exports" }] });
  expect(place.requests.some(({ text }) => text.includes("User: Only for PDF"))).toBe(true);
});

test("a conversation that has ended in a plan leaves no sandbox, and can still go on", async () => {
  const { options } = await planner();
  const looking = [calling("", run("ls src")), "Seen."];
  const { say, chat } = await chatting({ options }, [...looking, ...looking]);
  await say(INTENT);
  const { cacheDir } = (await openHome(options)).home;
  expect(listSandboxes(cacheDir)).toHaveLength(1);
  await planConversation(chat.conversation(), options);
  expect(listSandboxes(cacheDir)).toEqual([]);
  await say("Look again");
  expect(chat.conversation().messages.at(-2).text).toContain("export.ts");
});
