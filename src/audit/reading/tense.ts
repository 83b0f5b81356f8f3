import { remembered } from "../../base/lists.ts";
import type { Block } from "./blocks.ts";
import { type Deed, deedsOf } from "./deeds.ts";
import type { Sentence } from "./sentences.ts";

/** What a part of a plan is about: the code as it is, the steps to take, or what will then be true. */
export type Section = "today" | "work" | "outcome";

const ABOUT_TODAY =
  /\b(?:currently|current (?!user)|today|at (?:the moment|present)|right now|so far|already|as it stands)\b|derzeit|aktuell|actuellement|actualmente|atualmente|сейчас|目前|当前|現在|現状/i;
const HABIT = /^(?!.*\b(?:we|I|this|new)\b).*\b(?:will|won['’]t)\b/i;
const HEADS_TODAY =
  /\b(?:current\w*|today|now|exist\w*|context|background|findings?|found|problem|motivation|why|root cause|what(?:['’]s| is) there|how (?:it|\w+) works?|status quo|state of|lay of|analysis|observations?|assumptions?|research|investigation|learn\w+|as[- ]is|stands?|explor\w+|situation|what (?:we|I) (?:have|know|saw|checked))\b/i;
const HEADS_WORK =
  /\b(?:steps?|tasks?|plan|approach|implementation|changes?|work|design|proposal|solution|phase|goals?|files|scope|risks?|decisions?)\b/i;
const HEADS_OUTCOME =
  /^\W*(?:\d[\d.]*\W+)?(?:verif\w+|test(?:s|ing| plan)|checks|validation|acceptance|success criteria|scenarios?|(?:\w+ )?requirements?|user stor\w+|edge cases|expected)\b/i;

/** Each reference under a heading asks, and a heading can be long. */
const sections = new WeakMap<Block, { section?: Section }>();

export function sectionOf(block: Block | undefined): Section | undefined {
  return block && remembered(sections, block, () => ({ section: readSection(block) })).section;
}

/** The nearest heading that tells decides. A document's title names its subject, and tells nothing. */
function readSection(block: Block): Section | undefined {
  const isLabel = block.kind === "heading" || /^[^`]{1,40}[:：]\**$/.test(block.text);
  if (
    !isLabel ||
    (block.line === 1 && block.kind === "heading" && block.text.split(" ").length > 2)
  )
    return sectionOf(block.parent);
  if (HEADS_OUTCOME.test(block.text)) return "outcome";
  if (HEADS_TODAY.test(block.text)) return "today";
  return HEADS_WORK.test(block.text) ? "work" : sectionOf(block.parent);
}

/** The parts of a sentence that surely describe the code as it is, and not as it will be. */
export function surelyOfToday(sentence: Sentence): Deed[] {
  const deeds = deedsOf(sentence);
  const order = deeds.findIndex(({ does }) => does === "builds" || does === "orders");
  const isUnderToday = sectionOf(sentence.block) === "today";
  return deeds.filter(
    ({ does, isReason, text }, at) =>
      // "The crawler will fetch any address" tells of a habit.
      (does === "states" || (does === "foresees" && isUnderToday && HABIT.test(text))) &&
      (isReason || ABOUT_TODAY.test(text) || (isUnderToday && (order < 0 || at < order))),
  );
}
