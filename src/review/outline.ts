import { isRecord } from "../base/guard/redacted-json.ts";
import { oneLine } from "../base/text/phrases.ts";

/** Any JSON value as a label and one line for each of its leaves, so that no field is ever lost. */
export function leavesOf(value: unknown, label = ""): [label: string, text: string][] {
  if (value === undefined || value === null || value === "") return [];
  const under = (key: string): string => oneLine(label === "" ? key : `${label}.${key}`);
  if (isRecord(value))
    return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, under(key)));
  if (!Array.isArray(value))
    return [[label, typeof value === "string" ? oneLine(value) : JSON.stringify(value)]];
  if (value.some((item) => typeof item === "object"))
    return value.flatMap((item, at) => leavesOf(item, under(String(at + 1))));
  return leavesOf(value.join(", "), label);
}

export function outlineOf(value: unknown): string[] {
  return leavesOf(value).map(([label, text]) => (label === "" ? text : `${label}: ${text}`));
}
