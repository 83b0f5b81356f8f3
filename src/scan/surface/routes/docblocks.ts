import { blanked } from "../../../code/languages/syntax/in-code.ts";
import type { Source } from "../source.ts";

/** Captures its indent, and the start of what it describes. One that is left open takes the rest of the file. */
const DOCBLOCK =
  /^([ \t]*)\/\*\*[^]*?(?:\*\/|(?![^]))(?=(\s*(?:#\[|(?:[a-z]+ ){0,3}(?:function|class) ))?)/gm;
const ANNOTATION_OR_PROSE = /^([ \t/*]+@Route\()((?:"[^"\n]*"|[^")@]){0,500}\)?)|[^\n]/gm;

/** A file's code, with each `@Route` of a PHP docblock written as the attribute that it stands for. */
export function withDocblockRoutes({ path, text, code }: Source): string {
  if (!path.endsWith(".php") || !text.includes("@Route(")) return code;
  let result = "";
  for (const { 0: block, 1: indent, 2: described, index } of text.matchAll(DOCBLOCK)) {
    // A method may be commented out below its docblock, or both may stand in a string.
    if (!described || !code.startsWith(described, index + block.length)) continue;
    result += code.slice(result.length, index);
    result += block.replaceAll(ANNOTATION_OR_PROSE, (_, opening?: string, given: string = "") =>
      opening
        ? `${indent ? " " : ""}#[Route(`.padEnd(opening.length) +
          given.replaceAll(/^[ \t]*\*/gm, blanked)
        : " ",
    );
  }
  return result + code.slice(result.length);
}
