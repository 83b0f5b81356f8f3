import { GroundplanError } from "../base/errors.ts";
import { redactedJson } from "../base/guard/redacted-json.ts";
import { type Controls, notice } from "../base/progress.ts";
import { shortened } from "../base/text/phrases.ts";
import type { InvalidReply, Question, Usage } from "../model/model.ts";
import { NO_USAGE, addUsage } from "../model/usage.ts";
import { guardPlanning } from "./for-model.ts";
import { isLimited, type Planning, type PlanningView, type ShownState } from "./state.ts";

const MAX_KEPT_REPLY = 24_000;

/** There is no brief or no draft to go on with. `state` counts what was spent, and can be advanced again. */
export class PlanningFailure extends GroundplanError {
  readonly state: Planning;

  constructor({ fault, code, message, hint }: GroundplanError, state: Planning) {
    super(fault, code, message, hint);
    this.state = state;
  }
}

/** With neither an answer nor a failure, the same step is due again, as a second try. */
interface Requested<T> {
  state: Planning;
  answer?: T;
  failure?: GroundplanError;
}

/** Makes exactly one request, and counts it. The answer is redacted. */
export async function request<T>(
  before: Planning,
  view: PlanningView,
  questionFor: (
    state: ShownState,
    view: PlanningView,
    controls: Controls,
  ) => Question<T> | Promise<Question<T>>,
  controls: Controls,
): Promise<Requested<T>> {
  const charged = (usage: Usage): Planning => ({
    ...before,
    invalid_reply: null,
    usage: addUsage(before.usage, usage),
    spent: before.spent + (isLimited(before) ? usage.requests : 0),
  });

  const shown = guardPlanning(before, view.visibility);
  const question = await questionFor(shown, view, controls);
  const invalid: InvalidReply[] = [];
  try {
    const { value, usage } = await view.model.ask(question, {
      ...controls,
      oneTry: { after: shown.invalid_reply ?? undefined },
      onInvalidReply: (reply) => invalid.push(reply),
    });
    const answer = question.schema.parse(redactedJson(value, { byName: false }));
    return { state: charged(usage), answer };
  } catch (error) {
    controls.signal?.throwIfAborted();
    if (!(error instanceof GroundplanError)) throw error;
    const [reply] = invalid;
    const state = charged(reply?.usage ?? NO_USAGE);
    const hasRoom = !isLimited(state) || state.spent < state.max_requests;
    if (!reply || before.invalid_reply || !hasRoom) return { state, failure: error };

    notice(controls, `${error.message.replace(/\.?$/, ".")} Asking once more.`);
    const kept = { ...reply, reply: shortened(reply.reply, MAX_KEPT_REPLY) };
    return { state: { ...state, invalid_reply: kept } };
  }
}
