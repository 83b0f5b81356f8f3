import { quotedText } from "../../base/guard/quoting.ts";
import { counted, oneLine, shortened } from "../../base/text/phrases.ts";
import type { Message } from "../talk/messages.ts";

/** Code runs at three to four bytes a token. Guessing high spares loading a tokenizer. */
export const BYTES_PER_TOKEN = 3;
const BYTES_PER_MESSAGE = 40;
const REMOVED = "[This output was removed to make room. Run the command again if you need it.]";

/**
 * As much of a conversation as fits in `bytes`. Old outputs go first, as they can be had again;
 * then the oldest exchanges, leaving a note of what the user said in them; and last of all the
 * longest texts are cut. The first and the latest thing that the user said always stay.
 */
export function fitted(all: readonly Message[], bytes: number): Message[] {
  let messages = [...all];
  let size = sizeOf(messages);

  const latestReply = messages.findLastIndex(({ role }) => role !== "tool");
  for (const [at, message] of messages.slice(0, latestReply).entries()) {
    if (size <= bytes) return messages;
    if (message.role !== "tool" || message.text.length <= REMOVED.length) continue;
    size -= Buffer.byteLength(message.text) - REMOVED.length;
    messages[at] = { ...message, text: REMOVED };
  }
  if (size > bytes) messages = withoutOldest(messages, bytes);

  for (let limit = bytes / 2; sizeOf(messages) > bytes && limit > 100; limit *= 0.75)
    messages = messages.map((message) => ({ ...message, text: cut(message.text, limit) }));
  return messages;
}

/** A call goes together with its results, so a cut falls only before a reply or a user's message. */
function withoutOldest([first, ...rest]: Message[], bytes: number): Message[] {
  if (!first) return [];
  const noteRoom = bytes / 8;
  const latestSaid = rest.findLast(({ role }) => role === "user");
  const latestStart = rest.findLastIndex(({ role }) => role !== "tool");
  let size = sizeOf([first, ...rest]) + noteRoom;
  let from = 0;
  for (; from < latestStart && (size > bytes || rest[from]!.role === "tool"); from++)
    if (rest[from] !== latestSaid) size -= sizeOf([rest[from]!]);
  if (from === 0) return [first, ...rest];

  const gone = rest.slice(0, from);
  const kept = gone.filter((message) => message === latestSaid);
  const note = noteOn(
    gone.filter((message) => message !== latestSaid),
    noteRoom,
  );
  return [first, { role: "user", text: note }, ...kept, ...rest.slice(from)];
}

function noteOn(gone: Message[], room: number): string {
  const said = gone.filter(({ role }) => role === "user").slice(-Math.ceil(room / 120));
  const each = Math.floor(room / (said.length + 1));
  const lines = said.map(({ text }) => quotedText(shortened(oneLine(text), each), each));
  const opening = `[Left out here, to make room: ${counted(gone.length, "message")}.`;
  return said.length > 0
    ? [`${opening} In them the user said:]`, ...lines].join("\n")
    : `${opening}]`;
}

function cut(text: string, limit: number): string {
  if (Buffer.byteLength(text) <= limit) return text;
  const start = Buffer.from(text).subarray(0, Math.floor(limit)).toString();
  return `${start}\n[The rest was cut to make room.]`;
}

export function sizeOf(messages: readonly Message[]): number {
  return messages.reduce((sum, message) => {
    const calls = message.role === "assistant" ? message.calls.map((call) => call.arguments) : [];
    return sum + Buffer.byteLength(message.text + calls.join("")) + BYTES_PER_MESSAGE;
  }, 0);
}
