import { withoutComments } from "../code/languages/comments.ts";

/** One token: a one-line string (white space counts there), a word, a line break with its indent, or a symbol. */
const TOKEN =
  /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'|`[^`\n]{0,2000}`|[\p{L}\p{N}_$]+|\n[ \t]*(?=\S)|\S/gu;
const INDENT_MATTERS =
  /\.(?:py[iwx]?|ya?ml|coffee|nim|gd|hs|elm|fs[ix]?|pug|jade|haml|slim|sass|styl|mk)$|(?:^|\/)makefile$/i;

/** Whether two texts of a file differ at most in comments and white space. */
export function isSameCode(path: string, before: string, after: string): boolean {
  return codeOf(path, before) === codeOf(path, after);
}

/** Where indentation is syntax, each line keeps its depth, whatever the width of an indent. */
function codeOf(path: string, text: string): string {
  const tokens = `\n${withoutComments(path, text)}`.match(TOKEN) ?? [];
  if (!INDENT_MATTERS.test(path)) return tokens.filter((token) => token[0] !== "\n").join(" ");

  const indents: number[] = [];
  let brackets = 0;
  return tokens
    .flatMap((token) => {
      if (/^[([{]$/.test(token)) brackets++;
      else if (/^[)\]}]$/.test(token)) brackets = Math.max(0, brackets - 1);
      if (token[0] !== "\n") return [token];
      if (brackets > 0) return [];
      while ((indents.at(-1) ?? 0) >= token.length) indents.pop();
      return [`\n${indents.push(token.length)}`];
    })
    .join(" ");
}
