import { matchesOf, type Span } from "../scanning.ts";
import { readBrackets } from "./brackets.ts";
import { addEntry, type Entry, scalarIn } from "./entry.ts";

/** Indentation, in which a diff's `+` counts as a space, then list dashes, a key, and the rest. */
const LINE =
  /(?=[^])(\+?[ \t]*)((?:-(?: +|$))*)(?:["']?([\w./@$][\w./@$ -]{0,200})["']?:(?:[ \t]+|$))?([^\n]*)\n?/gm;
/** YAML's own marker, or the edge of a Markdown code block. */
const NEW_DOCUMENT = /^(?:---|```|~~~)/;
const COMMENT_OR_TEMPLATE = /^(?:#|\{\{|\{%|$)/;
const BLOCK_HEADER = /^(?:!!\w+ )?[|>][+\d-]{0,2}\s*(?:#|$)/;
const FLOW_COLLECTION = /^(?:\[(?!REDACTED\])|\{(?![{%]))/;

interface Open {
  entry: Entry;
  column: number;
}

export function readYaml(text: string): Entry {
  const root = addEntry(undefined);
  let document = addEntry(root);
  let open: Open[] = [];

  function closeFrom(column: number): void {
    while ((open.at(-1)?.column ?? -1) >= column) open.pop();
  }

  function enter(column: number, name?: string): Open {
    closeFrom(column);
    const opened = { entry: addEntry(open.at(-1)?.entry ?? document, name), column };
    open.push(opened);
    return opened;
  }

  // A `|` block is one value. It is read for entries too, as it often holds a whole file.
  let block: Open | undefined;
  for (const line of matchesOf(LINE, text)) {
    const [whole, indent = "", dashes = "", key, rest = ""] = line;
    const end = line.index + whole.length - Number(whole.endsWith("\n"));
    const content = { start: line.index + indent.length, end };
    if (content.start === end) continue;
    if (block && indent.length > block.column) extend(block.entry, content);
    else block = undefined;

    if (!dashes && key === undefined) {
      const last = open.at(-1);
      if (!block && NEW_DOCUMENT.test(rest)) [document, open] = [addEntry(root), []];
      else if (block || COMMENT_OR_TEMPLATE.test(rest)) continue;
      else if (last && indent.length > last.column) continueValue(last.entry, text, content);
      else closeFrom(indent.length);
      continue;
    }

    // A list may stand at its key's own column, so a dash counts as half a column further in.
    for (const dash of matchesOf(/-/g, dashes)) enter(indent.length + dash.index + 0.5);
    const current = key === undefined ? open.at(-1)! : enter(indent.length + dashes.length, key);
    if (BLOCK_HEADER.test(rest)) block ??= current;
    else setValue(current.entry, text, { start: end - rest.length, end });
  }
  return root;
}

function setValue(entry: Entry, text: string, { start, end }: Span): void {
  const rest = text.slice(start, end);
  if (!FLOW_COLLECTION.test(rest)) entry.value = scalarIn(rest, start);
  else readBrackets(rest.slice(1), { into: entry, offset: start + 1, hasBareValues: true });
}

/** A value may start on the line after its key, and may run over several lines. */
function continueValue(entry: Entry, text: string, line: Span): void {
  if (entry.value) extend(entry, line);
  else setValue(entry, text, line);
}

function extend(entry: Entry, line: Span): void {
  entry.value = { start: entry.value?.start ?? line.start, end: line.end };
}
