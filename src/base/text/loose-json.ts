import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { nestsTooDeep, TOO_DEEP } from "./nesting.ts";

/**
 * JSON as people hand it in: with comments, trailing commas, or the code fence that it was copied
 * in. A `problem` quotes nothing, as that might be a secret.
 */
export function parseLooseJson(text: string): { value: unknown } | { problem: string } {
  const json = text.replace(/^(\s*)```\w*/, "$1").replace(/```\s*$/, "");
  if (nestsTooDeep(json)) return { problem: TOO_DEEP };
  const errors: ParseError[] = [];
  const value: unknown = parse(json, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return { value };
  const line = json.slice(0, first.offset).split("\n").length;
  const cause = printParseErrorCode(first.error)
    .replaceAll(/(?<=.)[A-Z]/g, " $&")
    .toLowerCase();
  return { problem: `${cause} on line ${line}` };
}
