import { parse as parseJsonc, type ParseError, printParseErrorCode } from "jsonc-parser";
import { nestsTooDeep, TOO_DEEP } from "../../../base/text/nesting.ts";

/** Manifests come in every shape. These take any value, and give nothing for one of the wrong type. */

export function at(value: unknown, ...path: string[]): unknown {
  return path.reduce((inner, key) => entries(inner).find(([name]) => name === key)?.[1], value);
}

export function entries(value: unknown): [string, unknown][] {
  return typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.entries(value)
    : [];
}

export function keys(value: unknown): string[] {
  return entries(value).map(([key]) => key);
}

export function values(value: unknown): unknown[] {
  return entries(value).map(([, inner]) => inner);
}

/** A single value counts as a list of one. */
export function list(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null ? [] : [value];
}

export function string(value: unknown): string | undefined {
  return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
}

export function strings(value: unknown): string[] {
  return list(value).flatMap((item) => string(item) ?? []);
}

/** `{name: version}`, where a version may also be a table that has one. */
export function versions(table: unknown): [string, string][] {
  return entries(table).map(([name, spec]) => [
    name,
    string(spec) ?? string(at(spec, "version")) ?? "",
  ]);
}

/** The first group of every match. */
export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1]!);
}

export function quotedIn(text: string): string[] {
  return Array.from(text.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g), (match) => match[1] ?? match[2]!);
}

/** Without its `#` comment lines, and with lines that end in a backslash joined to the next. */
export function logicalLines(text: string): string[] {
  return text
    .split("\n")
    .filter((line) => !line.trimStart().startsWith("#"))
    .join("\n")
    .replaceAll("\\\n", " ")
    .split("\n");
}

export function parseJson(text: string): unknown {
  if (nestsTooDeep(text)) throw new Error(TOO_DEEP);
  const errors: ParseError[] = [];
  const value: unknown = parseJsonc(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (!first) return value;
  const line = text.slice(0, first.offset).split("\n").length;
  throw new Error(`${printParseErrorCode(first.error)} at line ${line}`);
}

/** Each section's settings. A value goes on over the indented lines below it. */
export function parseIni(text: string): Record<string, Record<string, string>> {
  const [, ...parts] = logicalLines(text)
    .join("\n")
    .split(/^\[(.+)\][ \t]*$/m);
  const sections = new Map<string, Record<string, string>>();
  for (let part = 0; part < parts.length; part += 2) {
    const settings = parts[part + 1]!.matchAll(/^([\w.-]+)[ \t]*=(.*(?:\n[ \t].*)*)/gm);
    sections.set(
      parts[part]!,
      Object.fromEntries(Array.from(settings, (match) => [match[1]!, match[2]!.trim()])),
    );
  }
  return Object.fromEntries(sections);
}
