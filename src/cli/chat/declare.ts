import { type Command, Option } from "commander";
import type { Context } from "../context.ts";
import { examples, INTENT, INTENT_FILE } from "../declaring.ts";
import type { ChatFlags } from "./chat.ts";

export function declareChat(program: Command, context: () => Context): void {
  program
    .command("chat")
    .summary("talk a change through with a model that explores the code")
    .description(
      "Talk a change through with a model that explores a sealed copy of the code. " +
        "Ctrl-C stops a reply. From a pipe, each line is a message.",
    )
    .argument(...INTENT)
    .option(...INTENT_FILE)
    .option("--resume <id>", "go on with a stored conversation, at its own commit")
    .addOption(new Option("--continue", "go on with the latest one").conflicts("resume"))
    .option("--network", "let the model's commands reach the network, this once")
    .addHelpText(
      ...examples(
        'chat "exports should have a transparent background by default"',
        "chat --continue",
        'chat --resume 3fa9 "what about PDF?" --json',
      ),
    )
    .action(async (words: string[], flags: ChatFlags) =>
      (await import("./chat.ts")).runChat(context(), words, flags),
    );

  const chats = program
    .command("chats")
    .summary("list, show or remove stored conversations")
    .description("Work with this repository's conversations. The start of an id is enough.")
    .addHelpText(...examples("chats", "chats show 3fa9", "chats remove 3fa9"));
  chats
    .command("list", { isDefault: true })
    .description("list them, latest first")
    .action(async () => (await import("./conversations.ts")).runListChats(context()));
  chats
    .command("show <id>")
    .description("print one")
    .action(async (id: string) => (await import("./conversations.ts")).runShowChat(context(), id));
  chats
    .command("remove <id...>")
    .aliases(["rm", "delete"])
    .description("delete conversations, and their sandboxes")
    .action(async (ids: string[]) =>
      (await import("./conversations.ts")).runRemoveChats(context(), ids),
    );
}
