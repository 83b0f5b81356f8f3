import { isDeepStrictEqual } from "node:util";
import { parse, TomlError } from "smol-toml";
import { z } from "zod";
import { jsonValueIn, notEditable, withJsonValue } from "../../base/text/edit-json.ts";
import type { Launch } from "./launch.ts";

/** Our entry among an agent's MCP servers. Only its `command` and `args` are ever changed. */

const NAME = "groundplan";
const Entry = z.object({ command: z.unknown().optional(), args: z.array(z.string()).catch([]) });

/** The flags that the user put after `mcp` stay. */
function wantedFor(present: unknown, [command, ...first]: Launch, flags: string[]) {
  const had = Entry.safeParse(present).data;
  const at = had?.args.indexOf("mcp") ?? -1;
  const entry = {
    command,
    args: [...first, "mcp", ...(had && at >= 0 ? had.args.slice(at + 1) : flags)],
  };
  return { entry, isThere: isDeepStrictEqual(had, entry) };
}

export function withJsonServer(key: string, flags: string[]) {
  return (text: string, launch: Launch, file: string): string => {
    const path = [key, NAME];
    const present = jsonValueIn(text, path, file);
    const { entry, isThere } = wantedFor(present, launch, flags);
    if (isThere) return text;
    if (present === undefined) return withJsonValue(text, path, { type: "stdio", ...entry }, file);
    return Object.entries(entry).reduce(
      (edited, [field, value]) => withJsonValue(edited, [...path, field], value, file),
      text,
    );
  };
}

const Config = z.looseObject({
  mcp_servers: z.record(z.string(), z.looseObject({})).default({}),
});
const HEADER = /^[ \t]*\[\s*mcp_servers\s*\.\s*["']?groundplan["']?\s*\].*/m;
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'[^'\n]*'`;
const VALUE = String.raw`(?:${STRING}|\[(?:${STRING}|#.*\n?|[^\]"'#])*\])`;

/** No TOML library keeps comments, so the text is edited, and then parsed to prove the edit right. */
export function withTomlServer(text: string, launch: Launch, file: string): string {
  const before = configIn(text);
  if (typeof before === "string") throw notEditable(file, before);
  const present = before.mcp_servers[NAME];
  const { entry, isThere } = wantedFor(present, launch, []);
  if (isThere) return text;

  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const gap = text.trim() === "" ? "" : eol.repeat(text.endsWith("\n") ? 1 : 2);
  const headed = HEADER.test(text) ? text : `${text}${gap}[mcp_servers.${NAME}]${eol}`;
  const header = HEADER.exec(headed)!;
  const start = header.index + header[0].length;
  const length = headed.slice(start).search(/^[ \t]*\[/m);
  const end = length < 0 ? headed.length : start + length;

  let table = headed.slice(start, end);
  const values = {
    args: `[${entry.args.map((word) => JSON.stringify(word)).join(", ")}]`,
    command: JSON.stringify(entry.command),
  };
  for (const [key, value] of Object.entries(values)) {
    const line = new RegExp(String.raw`^([ \t]*${key}[ \t]*=[ \t]*)${VALUE}`, "m");
    table = line.test(table)
      ? table.replace(line, (_, lead: string) => lead + value)
      : `${eol}${key} = ${value}${table}`;
  }

  const edited = headed.slice(0, start) + table + headed.slice(end);
  const servers = { ...before.mcp_servers, [NAME]: { ...present, ...entry } };
  if (isDeepStrictEqual(configIn(edited), { ...before, mcp_servers: servers })) return edited;
  throw notEditable(file, "its servers are not written as [mcp_servers.NAME] tables");
}

/** Or what is wrong, quoting nothing, as the file may hold secrets. */
function configIn(text: string): z.output<typeof Config> | string {
  try {
    return Config.safeParse(parse(text)).data ?? "mcp_servers is not a table of tables";
  } catch (error) {
    if (error instanceof TomlError) return `it is not TOML from line ${error.line}`;
    throw error;
  }
}
