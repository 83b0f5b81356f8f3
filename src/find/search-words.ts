import { redact } from "../base/guard/redact.ts";
import { oneLine, shortened } from "../base/text/phrases.ts";
import { termsOf } from "../base/text/terms.ts";

const MAX_WORDS = 24;
const MAX_WORD = 60;

/** A model's or an agent's guesses at what the code calls an intent, made fit to search for. */
export function cleanWords(words: readonly string[]): string[] {
  return [...new Set(words.map((word) => shortened(oneLine(redact(word)), MAX_WORD)))]
    .filter((word) => termsOf(word).length > 0)
    .slice(0, MAX_WORDS);
}

/** As the first line, the words count for more than the intent's own. */
export function withWords(intent: string, words: readonly string[]): string {
  return words.length > 0 ? `${words.join(", ")}\n${intent}` : intent;
}
