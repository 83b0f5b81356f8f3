import { oneLine } from "./phrases.ts";

const IN_BACKTICKS = "(?<!`)`[^`]+`(?!`)";
/** A hosting site makes links of these, and notifies people, whatever is escaped. It leaves code alone. */
const ADDRESS = String.raw`(?:\b\w{2,12}:\/\/|\bwww\.)[^\s\x60]*[^\s\x60.,;:!?)]`;
const MENTION = String.raw`[\w.+-]{0,64}@[\w./-]*\w|#\d+`;
const AS_CODE = new RegExp(`(${IN_BACKTICKS}|${ADDRESS}|${MENTION})`, "i");

/**
 * One line of prose that stays prose: it can make no link, image, tag, heading or mention.
 * Names in backticks are kept as code.
 */
export function plain(text: string): string {
  const parts = oneLine(text).split(AS_CODE);
  const escaped = parts.map((part, at) =>
    at % 2 === 1
      ? inlineCode(part.replaceAll("`", ""))
      : part.replaceAll(/[\\`*_[\]<>&~|$]/g, "\\$&"),
  );
  return escaped.join("").replace(/^[#+=-]|(?<=^\d+)[.)]/, "\\$&");
}

export function inlineCode(text: string): string {
  const fence = "`".repeat(longestBacktickRun(text) + 1);
  const padding = fence.length > 1 ? " " : "";
  return fence + padding + text.replaceAll(/[\r\n]/g, " ") + padding + fence;
}

export function codeBlock(code: string, language: string): string {
  const fence = "`".repeat(Math.max(3, longestBacktickRun(code) + 1));
  return `${fence}${language.replaceAll(/\W/g, "")}\n${code}\n${fence}`;
}

function longestBacktickRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
