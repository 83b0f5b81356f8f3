import { Conversation } from "../../chat/conversation.ts";
import { identityOf } from "../../code/repo/locate.ts";
import { folderOfRepository, type RecordFolder, recordFolder } from "../records/folder.ts";
import type { Workspace } from "../workspace.ts";

export function conversationsIn({ home, snapshot }: Workspace): RecordFolder<Conversation> {
  return recordFolder(folderOfRepository(home.dataDir, "conversations", identityOf(snapshot)), {
    schema: Conversation,
    timeKey: "updated_at",
    noun: "conversation",
    code: "conversation",
    command: "chats",
  });
}
