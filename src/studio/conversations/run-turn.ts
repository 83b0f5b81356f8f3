import { step } from "../../base/progress.ts";
import { briefingFor } from "../../chat/briefing.ts";
import { newConversation } from "../../chat/conversation.ts";
import { answer, type TurnContext, type Turn } from "../../chat/turn.ts";
import type { Model } from "../../model/model.ts";
import { found } from "../backend/refusal.ts";
import { cancelJobs } from "../jobs/jobs.ts";
import type { RunningJob } from "../jobs/running-job.ts";
import { requireModel } from "../settings/model.ts";
import { assertTrusted } from "../settings/trust.ts";
import { backgroundOf } from "./background.ts";
import { conversationRow, openCode } from "./pin.ts";
import { openRecorder, type Recorder } from "./recorder.ts";
import { withSandbox } from "./sandboxes.ts";
import { getTurn, messagesOf, turnRows, usageOf } from "./turns.ts";

/** Pins a new conversation, and makes its sandbox before the model needs it. */
export async function runOpening(job: RunningJob): Promise<void> {
  const { id, studio_id } = job.row;
  await assertTrusted(job.backend, studio_id, "conversations");
  const code = await openCode(job, await conversationRow(job.backend, id));
  step(job, "Preparing the sandbox");
  await withSandbox(job, id, code, (sandbox) => sandbox.run("true"));
}

/** Answers a message. After a crash it goes on from the last step that it had stored. */
export async function runTurn(job: RunningJob): Promise<void> {
  await assertTrusted(job.backend, job.row.studio_id, "conversations");
  const recorder = openRecorder(job);
  const signal = AbortSignal.any([job.signal, recorder.stopped]);
  try {
    const turn = await reply(job, recorder, signal);
    if (turn?.outcome === "failed") throw turn.error;
    if (turn?.outcome !== "stopped") return;
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await recorder.close();
  }
  // If the process is shutting down, the turn is requeued and not cancelled.
  job.signal.throwIfAborted();
  await job.store((tx) => cancelJobs(tx, "id", job.row.id));
}

/** Returns undefined if an earlier attempt had already stored the whole answer. */
async function reply(
  job: RunningJob,
  recorder: Recorder,
  signal: AbortSignal,
): Promise<Turn | undefined> {
  const { backend, row } = job;
  const { conversation_id } = await getTurn(backend, row.id);
  const record = await conversationRow(backend, conversation_id);
  const turns = await turnRows(backend, conversation_id);
  const own = found(turns.at(-1));
  const messages = turns.flatMap(messagesOf);
  if (messages.at(-1)?.role === "assistant") return undefined;
  const asked = messages.findLastIndex(({ role }) => role === "user");

  const chosen = await requireModel(backend, row.studio_id);
  // Stop must not abort the snapshot, which is needed to check the partial reply's citations.
  const code = await openCode(job, record);
  const { pin, snapshot, cache } = code;
  const contextTokens = backend.config.settings.chat_context_tokens;

  return withSandbox(job, record.id, code, async (sandbox) => {
    // A check can go out of date, or be turned off, between two requests of one turn.
    const model: Model = {
      ...chosen,
      async talk(request, controls) {
        const background = await backgroundOf(backend, record, snapshot);
        const system = briefingFor(pin, sandbox, background, contextTokens);
        return chosen.talk({ ...request, system }, controls);
      },
    };
    const background = await backgroundOf(backend, record, snapshot);
    const context: TurnContext = { ...background, model, snapshot, sandbox, cache, contextTokens };
    return answer({ ...newConversation(pin), messages, usage: usageOf(own) }, context, {
      signal,
      onProgress: job.onProgress,
      onEvent: recorder.onEvent,
      async onCheckpoint(grown) {
        job.signal.throwIfAborted();
        await recorder.checkpoint(grown.messages.slice(asked + 1), grown.usage, snapshot);
      },
    });
  });
}
