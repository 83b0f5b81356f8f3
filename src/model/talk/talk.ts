import { notice } from "../../base/progress.ts";
import { BAD_REQUEST } from "../causes.ts";
import type { TimedControls } from "../deadline.ts";
import type { Endpoint } from "../endpoint.ts";
import { causeOf, requestFailure } from "../failures.ts";
import { looseSchemaOf } from "../loose-schema.ts";
import type { AssistantReply, Talk, TalkControls } from "../model.ts";
import type { StreamChat, StreamedReply, TalkCall } from "../providers/provider.ts";
import { Rejection } from "../rejection.ts";
import { withRetries } from "../retry.ts";
import { argumentsWithoutSecrets, withoutOwnCredentials, withoutSecrets } from "../secrets.ts";
import { blamesOutputLimit } from "../send.ts";
import { usageOf } from "../usage.ts";
import { redactedStream } from "./redacted-stream.ts";
import { withToolsInText } from "./tools-in-text.ts";

/** For a reply and the reasoning before it. */
const OUTPUT_TOKENS = 12_000;
/**
 * Some endpoints take a history of calls only with the model's own reasoning in it, which we don't
 * keep: it is not redacted, and is void once the history has been trimmed.
 */
const ABOUT_TOOLS =
  /\btool|function.call|reasoning.(?:content|details)|thought.signature|thinking/i;

/** The features that an endpoint has rejected, remembered so that later requests leave them out. */
export interface Refusals {
  outputLimit?: boolean;
  tools?: boolean;
}

/** Gets the model's next message, passing its text on as it comes. */
export async function talk(
  endpoint: Endpoint,
  refusals: Refusals,
  request: Talk,
  controls: TimedControls & TalkControls,
): Promise<AssistantReply> {
  const client = await endpoint.connect(controls.signal);
  const streamChat: StreamChat = refusals.tools
    ? withToolsInText(client.streamChat)
    : client.streamChat;
  const call = callFor(request, refusals);
  let hasSpoken = false;

  async function attempt(): Promise<StreamedReply> {
    const stream = redactedStream(
      (text) => withoutSecrets(text, endpoint),
      (text) => {
        hasSpoken = true;
        controls.onText?.(text);
      },
    );
    const reply = await streamChat(call, stream.add);
    return { ...reply, text: stream.end() };
  }

  try {
    // Text that has been shown can't be taken back, so there is no retry once a reply has begun.
    const reply = await withRetries(endpoint.name, controls, attempt, () => !hasSpoken);
    const calls = reply.calls.map((made) => ({
      ...made,
      name: withoutSecrets(made.name, endpoint),
      arguments: argumentsWithoutSecrets(made.arguments, endpoint),
    }));
    const usage = await usageOf([
      {
        call: { system: call.system, prompt: call.messages.map(({ text }) => text).join("\n") },
        reply: { ...reply, text: reply.text + calls.map((made) => made.arguments).join("") },
      },
    ]);
    const toRun = reply.calls.map((made) => withoutOwnCredentials(made.arguments, endpoint));
    return { text: reply.text, calls, toRun, ending: reply.ending, usage };
  } catch (error) {
    const how = !hasSpoken && learnFrom(error, call, refusals);
    if (!how) throw requestFailure(endpoint, error);
    notice(controls, `${endpoint.name} rejected the request. Asking again ${how}.`);
    return talk(endpoint, refusals, request, controls);
  }
}

function callFor({ system, messages, tools, mustAnswer }: Talk, refusals: Refusals): TalkCall {
  return {
    system,
    messages,
    tools: tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      parameters: looseSchemaOf(inputSchema),
    })),
    mustAnswer: mustAnswer ?? false,
    maxOutputTokens: refusals.outputLimit ? undefined : OUTPUT_TOKENS,
  };
}

/** Records which feature the endpoint rejected, and returns a notice of the fallback. */
function learnFrom(error: unknown, call: TalkCall, refusals: Refusals): string | undefined {
  if (!(error instanceof Rejection)) return undefined;
  const { status, body } = error.response;
  if (call.maxOutputTokens !== undefined && blamesOutputLimit(error.response)) {
    refusals.outputLimit = true;
    return "with no output limit";
  }
  // OpenRouter answers 404 when no host of a model has tools.
  if (
    !refusals.tools &&
    (causeOf(error) === BAD_REQUEST || status === 404) &&
    ABOUT_TOOLS.test(body)
  ) {
    refusals.tools = true;
    return "with its tools described in the prompt";
  }
}
