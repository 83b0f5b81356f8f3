import { oneLine } from "../../base/text/phrases.ts";

const NAME_CHARACTER = /[\w-]/;

/** Whether a text holds these words, and not just as a part of longer names. */
export function mentions(text: string, words: string): boolean {
  const [haystack, needle] = [oneLine(text.replaceAll("\\\n", " ")), oneLine(words)];
  if (needle === "") return false;
  for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + 1)) {
    const around = haystack.charAt(at - 1) + haystack.charAt(at + needle.length);
    if (!NAME_CHARACTER.test(around)) return true;
  }
  return false;
}
