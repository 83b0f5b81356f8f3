const LEADING_THOUGHT = /^\s*<(think|thinking|thought|reasoning)>/;
/** The characters that JSON may hold outside its strings, braces apart. */
const JSON_SYNTAX = new Set(" \t\r\n[],:+-.0123456789E true false null");

/**
 * The stretches of a reply that look like JSON objects, in order, whatever fences, prose or
 * reasoning surround them. Each character is passed once.
 */
export function objectsIn(reply: string): string[] {
  const text = afterLeadingThought(reply);
  const landmarks = /\{\s*["}]|<\/think>/g;
  let objects: string[] = [];
  for (let found; (found = landmarks.exec(text));) {
    if (found[0] === "</think>") {
      // Some chat templates leave out the opening reasoning tag, so discard everything before the closing
      // one.
      objects = [];
    } else {
      landmarks.lastIndex = endOfObject(text, found.index);
      objects.push(text.slice(found.index, landmarks.lastIndex));
    }
  }
  return objects;
}

export function afterLeadingThought(reply: string): string {
  const tag = LEADING_THOUGHT.exec(reply)?.[1];
  if (tag === undefined) return reply;
  const closing = `</${tag}>`;
  const end = reply.indexOf(closing);
  return end === -1 ? "" : reply.slice(end + closing.length);
}

/** Just past the closing brace, or where the text stops being JSON. */
function endOfObject(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text.charAt(at);
    if (character === '"') at = endOfString(text, at);
    else if (character === "{") depth++;
    else if (character === "}") depth--;
    else if (!JSON_SYNTAX.has(character)) return at;
    if (depth === 0 || (character === '"' && text[at] !== '"')) return at + 1;
  }
  return text.length;
}

/** At the closing quote, or at the line break that shows there is none. */
function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"' && text[at] !== "\n") at += text[at] === "\\" ? 2 : 1;
  return at;
}
