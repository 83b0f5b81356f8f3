import { nestsTooDeep } from "../base/text/nesting.ts";

/** `undefined` for text that is not JSON, or too deep. The parser's own message would quote it. */
export function parseJson(text: string): unknown {
  try {
    return nestsTooDeep(text) ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A call's arguments for a provider, which takes nothing but an object back. */
export function argumentsOf(json: string): object {
  const value = parseJson(json);
  return typeof value === "object" && value !== null && !Array.isArray(value) ? value : {};
}
