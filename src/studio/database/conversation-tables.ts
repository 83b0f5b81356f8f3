export interface ConversationTables {
  conversations: ConversationRow;
  turns: TurnRow;
  /** The redacted text of the files that a turn cites. */
  turn_files: { turn_id: string; path: string; packed: string };
}

/** Shares its id with the job that opens it. */
export interface ConversationRow {
  id: string;
  studio_id: string;
  intent_id: string;
  /** Null once the repository has been disconnected, or the connection repointed. */
  connection_id: string | null;
  started_by: string;
  /** A `Pin` as JSON, once the repository has been opened. */
  pin: string | null;
  /** At most one conversation of an intent has it. */
  for_planners: number;
}

/** One message and its answer. Shares its id with its job, which holds its status and steps. */
export interface TurnRow {
  id: string;
  studio_id: string;
  conversation_id: string;
  position: number;
  said_by: string;
  text: string;
  /** JSON: what the model has said and run, up to the last checkpoint. */
  messages: string;
  /** JSON: the entries since that checkpoint. They are displayed, but never resumed from. */
  live: string;
  usage: string;
  stopping: number;
}
