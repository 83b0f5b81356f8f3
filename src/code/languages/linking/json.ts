import { parse } from "jsonc-parser";
import { nestsTooDeep } from "../../../base/text/nesting.ts";

export type Fields = Record<string, unknown>;

/** Takes comments, trailing commas and broken files, and gives what it can. */
export function readJson(text: string): Fields {
  return nestsTooDeep(text) ? {} : fieldsOf(parse(text, [], { allowTrailingComma: true }));
}

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? { ...value } : {};
}

/** A string, or the strings of a list. */
export function stringsOf(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
