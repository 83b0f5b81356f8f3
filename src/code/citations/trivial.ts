import { REDACTED } from "../../base/guard/redact.ts";
import { definedOn } from "../languages/definitions.ts";

/** Words that any file in any project might contain. */
const BOILERPLATE = new Set(
  `abstract and args as async await begin bool boolean break case catch class const continue ctx def
  default div do elif else end endif err error except export extends false final finally fn for from
  func function if import in int interface let module new nil none not null or override package pass
  php private protected pub public raise require result return self span static strict string struct
  super switch the then this throw true try type undefined use using value var void while with yield`.split(
    /\s+/,
  ),
);

const MIN_TELLING_CHARACTERS = 8;

/** Whether a quote is too slight to show that anything in particular is there. */
export function isTrivial(path: string, quote: string): boolean {
  const words = wordsIn(quote);
  const telling = words.filter(isTelling).join("");
  // Chinese and Japanese say more with each character, and leave no spaces between words.
  const dense = telling.match(/[\u3040-\u9fff\uac00-\ud7af]/g)?.length ?? 0;
  if (dense >= MIN_TELLING_CHARACTERS / 2) return false;
  if (telling.length >= 3 && definedOn(path, quote.trim()) !== undefined) return false;
  return words.length < 2 || telling.length < MIN_TELLING_CHARACTERS;
}

/** Whether it is only punctuation and keywords. */
export function saysNothing(code: string): boolean {
  return !wordsIn(code).some(isTelling);
}

function wordsIn(quote: string): string[] {
  return quote.replaceAll(REDACTED, " ").match(/[\p{L}\p{N}_]+/gu) ?? [];
}

function isTelling(word: string): boolean {
  return !BOILERPLATE.has(word.toLowerCase());
}
