import { badInput } from "../../base/errors.ts";
import { type Controls, notice } from "../../base/progress.ts";
import { chooseModel } from "../../base/settings/model-choice.ts";
import { shortened } from "../../base/text/phrases.ts";
import type { Background } from "../../chat/briefing.ts";
import { type Conversation, intentOf, newConversation } from "../../chat/conversation.ts";
import { cleanMessage, takeTurn, type Turn, type TurnControls } from "../../chat/turn.ts";
import { outOfDate } from "../../check/standing.ts";
import { originOf } from "../../code/repo/origin.ts";
import { openSandbox, removeSandbox, type SandboxKind } from "../../code/sandbox/sandbox.ts";
import { titleOf } from "../../find/intent.ts";
import { assertUsable, createModel } from "../../model/create-model.ts";
import { checksFolder, loadChecks } from "../check/check-files.ts";
import { NETWORK_WARNING, sandboxOptions } from "../explore.ts";
import { openIntent } from "../intent.ts";
import { projectFolderOf } from "../project-folder.ts";
import { loadReview } from "../review/load.ts";
import { openWorkspace, type RepositoryOptions, type Workspace } from "../workspace.ts";
import { conversationId, loadConversation, loadConversations } from "./conversation-files.ts";
import { conversationsIn } from "./conversations.ts";
import { keeperOf } from "./keeper.ts";
import { pinned } from "./pinned.ts";

export interface ChatOptions extends RepositoryOptions {
  /** `provider/name`. Default: what the user chose. */
  model?: string | false;
  /** The id, or its start, of a stored conversation to go on with. `true` is the latest. */
  resume?: string | true;
  /** Lets the model's commands reach the network, until this chat is closed. It is never stored. */
  network?: boolean;
}

/** An open conversation. Take one turn at a time, and close it. */
export interface Chat {
  /** As it stands. It is stored as it grows. */
  conversation: () => Conversation;
  model: string;
  destination: string;
  sandbox: SandboxKind;
  /** `signal` stops this turn, and not the conversation. */
  say: (text: string, controls?: Omit<TurnControls, "onCheckpoint">) => Promise<Turn>;
  close: () => Promise<void>;
}

/** Opens a planning conversation: pins its commit, and starts the clone in the background. */
export async function openChat(options: ChatOptions = {}): Promise<Chat> {
  const workspace = await openWorkspace(options);
  const { env, settings, home, cache } = workspace;
  const choice = chooseModel(options.model, env, settings);
  if (!choice) {
    throw badInput(
      "model_not_chosen",
      "A conversation needs a model, and none is chosen.",
      "Choose one: groundplan config set model PROVIDER/NAME. With no API key, command/claude, command/codex or command/gemini uses your coding agent.",
    );
  }
  assertUsable(choice);
  const model = createModel(choice);

  const opened = await pinned(conversationFor(workspace, options), workspace, options);
  const { snapshot } = opened;
  const { current, keep } = keeperOf(opened.conversation, workspace, options);

  const closing = new AbortController();
  const untilClosed = (signal?: AbortSignal): AbortSignal =>
    AbortSignal.any([
      closing.signal,
      ...[options.signal, signal].filter((each) => each !== undefined),
    ]);
  if (options.network) notice(options, `Warning: ${NETWORK_WARNING}`);
  const sandbox = openSandbox(
    snapshot,
    { ...sandboxOptions(workspace), owner: current().id, network: options.network },
    { signal: untilClosed() },
  );

  let background: Background | undefined;

  return {
    conversation: current,
    model: model.name,
    destination: model.destination,
    sandbox: sandbox.kind,
    async say(text, more = {}) {
      const conversation = current();
      const controls = {
        onProgress: options.onProgress,
        ...more,
        signal: untilClosed(more.signal),
      };
      const isIssue = conversation.messages.length === 0 && /^https?:\/\/\S+$/.test(text.trim());
      const said = isIssue
        ? await openIntent(text, { ...options, ...controls })
        : cleanMessage(text);
      background ??= backgroundOf(
        intentOf(conversation) ?? said,
        conversation,
        workspace,
        controls,
      );
      const contextTokens = settings.chat_context_tokens;
      const setting = { model, snapshot, sandbox, cache, contextTokens, ...background };
      const turn = await takeTurn(conversation, said, setting, { ...controls, onCheckpoint: keep });
      return { ...turn, conversation: { ...turn.conversation, id: current().id } };
    },
    async close() {
      closing.abort();
      const { id, messages } = current();
      if (messages.length === 0) await removeSandbox(home.cacheDir, id);
    },
  };
}

function conversationFor(workspace: Workspace, options: ChatOptions): Conversation {
  const { resume } = options;
  if (resume === undefined) return newConversation(originOf(workspace.snapshot));
  const folder = conversationsIn(workspace);
  if (resume !== true) return loadConversation(folder, conversationId(folder, resume));
  const [latest] = loadConversations(folder, options);
  if (latest) return latest;
  throw badInput(
    "conversation_not_found",
    "This repository has no conversation to go on with.",
    "Start one with `groundplan chat`.",
  );
}

/** The stored review, and the check of this intent or else the latest. The user is told of each. */
function backgroundOf(
  intent: string,
  { repository, branch, folder }: Conversation,
  { home, snapshot }: Workspace,
  controls: Controls,
): Background {
  const current = loadChecks(checksFolder(home.dataDir, repository), controls).filter(
    (each) => each.folder === folder && outOfDate(each, { branch }).length === 0,
  );
  const ofIntent = current.filter((each) => outOfDate(each, { intent }).length === 0);
  const wasRead = ({ read_by }: { read_by: string }): boolean => read_by !== "search";
  const check = ofIntent.find(wasRead) ?? ofIntent[0] ?? current.find(wasRead);
  const stored = loadReview(projectFolderOf({ ...snapshot, folder }, home.dataDir));
  const review = stored.state === "current" ? stored.envelope : undefined;

  const shown = [
    check && `check ${check.id} ("${shortened(titleOf(check.intent), 60)}")`,
    review && "the stored review",
  ].filter(Boolean);
  if (shown.length > 0) notice(controls, `The model is also shown ${shown.join(" and ")}.`);
  return { check, review };
}
