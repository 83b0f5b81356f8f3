import { createHash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { namesIn } from "../../base/disk/names-in.ts";
import { writeAtomically } from "../../base/disk/write-atomically.ts";
import { badInput, GroundplanError } from "../../base/errors.ts";
import { type Controls, notice } from "../../base/progress.ts";
import { Conversation } from "../../chat/conversation.ts";

/** A conversation is `ID.json`, in a folder for its repository. */
export function conversationsFolder(dataDir: string, repository: string): string {
  const name = createHash("sha256").update(repository).digest("hex").slice(0, 16);
  return join(dataDir, "conversations", name);
}

export function saveConversation(folder: string, conversation: Conversation): void {
  writeAtomically(join(folder, `${conversation.id}.json`), `${JSON.stringify(conversation)}\n`);
}

export function loadConversation(folder: string, id: string): Conversation {
  const file = join(folder, `${id}.json`);
  try {
    return { ...Conversation.parse(JSON.parse(readFileSync(file, "utf8"))), id };
  } catch {
    throw badInput(
      "conversation_unreadable",
      `The conversation in ${file} is damaged, or was made by a later version.`,
      `Upgrade Groundplan, or run \`groundplan chats remove ${id}\`.`,
    );
  }
}

/** Whether what is stored under its id is something other than this. */
export function hasGoneOn(folder: string, { id, updated_at, messages }: Conversation): boolean {
  if (!existsSync(join(folder, `${id}.json`))) return false;
  const stored = loadConversation(folder, id);
  return stored.updated_at !== updated_at || stored.messages.length !== messages.length;
}

/** Latest first. A file that can't be read is named in a notice, and left as it is. */
export function loadConversations(folder: string, controls: Controls): Conversation[] {
  const conversations: Conversation[] = [];
  for (const id of conversationIds(folder)) {
    try {
      conversations.push(loadConversation(folder, id));
    } catch (error) {
      if (!(error instanceof GroundplanError)) throw error;
      notice(controls, `${error.message} ${error.hint}`);
    }
  }
  return conversations.toSorted((a, b) => b.updated_at.localeCompare(a.updated_at));
}

/** The id that `start` is the start of. */
export function conversationId(folder: string, start: string): string {
  const [id, ...others] = conversationIds(folder).filter((each) => start && each.startsWith(start));
  if (id === undefined) {
    throw badInput(
      "conversation_not_found",
      `This repository has no conversation "${start}".`,
      "`groundplan chats` lists them. Give --repo if it was about another repository.",
    );
  }
  if (others.length === 0) return id;
  const message = `"${start}" could be ${[id, ...others].join(" or ")}.`;
  throw badInput("conversation_ambiguous", message, "Give more of the id.");
}

export function deleteConversation(folder: string, id: string): void {
  // A write that was killed midway leaves a file whose name starts the same.
  for (const name of namesIn(folder).filter((each) => each.startsWith(`${id}.json`)))
    rmSync(join(folder, name), { force: true });
}

function conversationIds(folder: string): string[] {
  return namesIn(folder).flatMap((name) => /^([0-9a-f]+)\.json$/.exec(name)?.[1] ?? []);
}
