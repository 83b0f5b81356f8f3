import { matchesOf } from "../scanning.ts";
import { addEntry, type Entry, scalarIn } from "./entry.ts";

const LINE =
  /^[ \t]*(?:\[\[?([\w." :-]{1,120})\]\]?[ \t]*$|"?([\w.-]{1,120})"?[ \t]*[=:][ \t]*(?![\s[{])(.+)|```)/gm;

/** The sections of an INI file, and the tables of a TOML file. */
export function readIni(text: string): Entry {
  const root = addEntry(undefined);
  let section: Entry | undefined;
  for (const line of matchesOf(LINE, text)) {
    const [whole, title, key, rest = ""] = line;
    if (key === undefined) section = title === undefined ? undefined : addEntry(root, title);
    else addEntry(section, key, scalarIn(rest, line.index + whole.length - rest.length));
  }
  return root;
}
