import { isRecord } from "../../base/guard/redacted-json.ts";

const NOTHING = /^(?:n\/?a|none|null|nil|nothing|unknown|unclear|tbd|[-–—?…]+|\.\.\.)\.?$/i;
const NOT_THERE =
  /^(?:none|not) (?:applicable|available|configured|defined|detected|found|known|present|shown|specified)\.?$/i;

/** Such as "none" or "n/a": to a reader it would say that something is known to be absent. */
export function isFiller(text: string): boolean {
  return NOTHING.test(text) || NOT_THERE.test(text);
}

export function withoutFiller(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([name, value]): [string, unknown][] => {
      if (isRecord(value)) return [[name, withoutFiller(value)]];
      if (Array.isArray(value)) return [[name, value.filter(saysSomething)]];
      return saysSomething(value) ? [[name, value]] : [];
    }),
  );
}

function saysSomething(value: unknown): boolean {
  return typeof value === "string" ? !isFiller(value) : value !== undefined && value !== null;
}
