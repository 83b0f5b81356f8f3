import { expect, test } from "vitest";
import {
  listConversations,
  listPlans,
  openChat,
  plan,
  review,
  revisePlan,
  showConversation,
  showPlan,
} from "../../src/library.ts";
import { FILES, INTENT } from "../check/shop.ts";
import { cli } from "../support/cli.ts";
import { folder, repository } from "../support/folders.ts";
import { obliging, said } from "./journey.ts";

/** Starts `second` while the model holds back its answer to the first `question`, until that one waits or ends. */
async function overlapping(question, first, second, prepare) {
  let isArmed = false;
  let later;
  const model = await obliging(async (answer, name) => {
    if (!isArmed || name !== question || later) return answer;
    await new Promise((resolve) => {
      const onProgress = ({ message }) => message.includes("Waiting") && resolve();
      later = second({ ...options, onProgress });
      later.then(resolve, resolve);
    });
    return answer;
  });
  const options = { ...model, repo: repository(FILES) };
  await prepare?.(options);
  isArmed = true;
  return { options, results: [await first(options), await Promise.resolve(later)] };
}

const planned = (options) => plan(INTENT, options);
const revised = (change) => (options) => revisePlan("latest", { ...options, change });

test("a second review waits for the first, and has no need to ask again", async () => {
  const { options, results } = await overlapping("review", review, review);
  expect(results.map(({ reused }) => reused)).toEqual([false, true]);
  expect(options.asked()).toEqual(["review"]);
});

test("a plan that is under way is not taken for an interrupted one", async () => {
  const { options, results } = await overlapping("draft", planned, planned);
  expect(results[0].id).not.toBe(results[1].id);
  expect((await listPlans(options)).plans).toHaveLength(2);
});

test("of two revisions at once, both are in the plan", async () => {
  const { options } = await overlapping("draft", revised("Less."), revised("More."), planned);
  const { revisions } = await showPlan("latest", options);
  expect(revisions.map(({ asked }) => asked)).toEqual(["Less.", "More."]);
});

test("of two revisions at once from different homes, both are in the plan", async () => {
  const elsewhere = (options) =>
    revised("More.")({ ...options, env: { ...options.env, GROUNDPLAN_HOME: folder() } });
  const { options } = await overlapping("draft", revised("Less."), elsewhere, planned);
  const { revisions } = await showPlan("latest", options);
  expect(revisions.map(({ asked }) => asked)).toEqual(["Less.", "More."]);
});

test("a conversation that is resumed twice branches, and keeps both sides", async () => {
  const options = { ...(await obliging()), repo: repository(FILES) };
  const { id } = await said(INTENT, options);
  const chats = await Promise.all([1, 2].map(() => openChat({ ...options, resume: id })));
  for (const round of [1, 2])
    await Promise.all(chats.map((chat, side) => chat.say(`Side ${side}, turn ${round}`)));
  await Promise.all(chats.map((chat) => chat.close()));

  for (const [side, chat] of chats.entries()) {
    const { messages } = await showConversation(chat.conversation().id, options);
    expect(messages.filter(({ role }) => role === "user").map(({ text }) => text)).toEqual([
      INTENT,
      `Side ${side}, turn 1`,
      `Side ${side}, turn 2`,
    ]);
  }
  expect((await listConversations(options)).conversations).toHaveLength(2);
  expect(options.notices.join("\n")).toContain(`Conversation ${id} has gone on elsewhere`);
});

test("Ctrl-C ends a wait, and a command that is killed holds no one up", async () => {
  let [onAsked, isHeld] = [() => {}, true];
  const { env } = await obliging((answer) => (isHeld ? new Promise(() => onAsked()) : answer));
  const options = { env, repo: repository(FILES) };
  const first = cli({ cwd: options.repo, env }).start(["review"]);
  await new Promise((resolve) => (onAsked = resolve));

  const stopping = new AbortController();
  const onProgress = () => stopping.abort(new Error("Stopped"));
  await expect(review({ ...options, onProgress, signal: stopping.signal })).rejects.toThrow(
    "Stopped",
  );

  first.child.kill("SIGKILL");
  await first.ended;
  isHeld = false;
  expect(await review(options)).toMatchObject({ reused: false });
});
