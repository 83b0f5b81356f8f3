import { treeEntries } from "./tree.ts";
import { opensStatement } from "./words.ts";

/**
 * Cuts a plan into blocks, each knowing what it stands under. A Markdown parser would not do:
 * plans are often plain text, in which a line that ends in a colon heads the lines below it.
 */

export interface Block {
  kind: "heading" | "paragraph" | "item" | "row" | "tree_entry";
  /** Wrapped lines keep their line ends. */
  text: string;
  line: number;
  /** The heading, label or list item that it stands under. */
  parent: Block | undefined;
  /** It is ticked or struck out, or stands under something that is. */
  isDone: boolean;
  /** For a row, its table's header. */
  header?: string;
}

export interface Outline {
  blocks: Block[];
  /** Example code, which claims nothing. */
  code: string[];
  /** The lines of the code that is for a shell. */
  shell: Block[];
}

const FENCE = /^(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})\s*([\w+-]*)/;
const HEADING = /^(#{1,9})\s+(.*)/;
const ITEM =
  /^(?:[-*+•◦▪–]|\(?\d{1,3}(?:\.\d{1,3}){0,3}[.)]|\d{1,3}(?:\.\d{1,3}){1,3}|[a-z][.)])\s+(.*)/;
const BOX = /^\[([ xX✓✔~-])\]\*?\s*/;
const SAID_DONE =
  /^(?:\*\*)?(?:[✅☑✔✓]|~~.*~~\W*$|done:)|[([](?:done|completed?)[)\]]\W*$|✅\s*(?:done|completed?)?\W*$/i;
/** In a heading, a check mark alone as often means "agreed" or "in scope". */
const CHECK_MARK = /[✅☑✔✓]/;
const RULER = /^(?:[-=_*]\s?){3,}$/;
const TABLE_RULER = /^(?=.*\|)(?=.*-)[|:\s-]+$/;
const BOLD_LINE = /^(?:\*\*[^*]+\*\*|__[^_]+__)[:：]?$/;
const CAPITALS_LINE = /^[A-Z][A-Z ]{3,40}$/;
const LABELLED = /^(?:\*\*[^*]{1,40}(?:\*\*[:：]|[:：]\*\*)|[A-Z][\w -]{1,24}:(?:\s|$))/;
const PATH_FIRST = /^`?[\w.@-]{1,80}(?:\/[\w./@-]{0,200}|\.[a-z]{1,6})`?(?:$|\s{2}|\s?[-–—:(#])/;
const BRANCH = /^[│|\s]*(?:[├└]|[|`+\\]--)/;
const LOOKS_LIKE_CODE =
  /[;{}]$| :?= |^(?:\$|>>>|def|class|func|import|from|return|const|#|\/\/) |^[\w.]+\(.*\)$/;
/** Headings and list items share one scale of depth. */
const [BOLD_DEPTH, PARAGRAPH_DEPTH, ITEM_DEPTH] = [10, 20, 21];
const MAX_NESTING = 40;

export function outlineOf(text: string): Outline {
  const lines = withoutAsides(text).split("\n");
  const blocks: Block[] = [];
  const code: string[] = [];
  const shell: Block[] = [];
  const open: { depth: number; block: Block }[] = [];
  let wrapping: Block | undefined;
  let header: string | undefined;

  function add(kind: Block["kind"], written: string, at: number, depth: number): Block {
    while (open.length >= MAX_NESTING || (open.at(-1)?.depth ?? 0) >= depth) open.pop();
    const parent = open.at(-1)?.block;
    const box = BOX.exec(written);
    const isOnlyMarked =
      kind === "heading" && CHECK_MARK.test(written) && !/\b(?:done|completed?)\b/i.test(written);
    const isTicked = box
      ? !/[ ~-]/.test(box[1]!)
      : kind !== "paragraph" && !isOnlyMarked && SAID_DONE.test(written);
    const isUnderDone = parent?.isDone === true && box === null;
    const block = {
      kind,
      text: written.replace(BOX, ""),
      line: at + 1,
      parent,
      isDone: isTicked || isUnderDone,
    };
    blocks.push(block);
    open.push({ depth, block });
    return block;
  }

  function addShell(from: number, to: number): void {
    const parent = open.at(-1)?.block;
    const isDone = parent?.isDone ?? false;
    for (let at = from; at < to; at++)
      shell.push({ kind: "paragraph", text: lines[at]!.trim(), line: at + 1, parent, isDone });
  }

  function addTree(from: number, to: number): boolean {
    const entries = treeEntries(lines.slice(from, to));
    for (const entry of entries) add("tree_entry", entry.text, from + entry.at, Infinity);
    return entries.length > 0;
  }

  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!.trim();
    const indent = lines[at]!.replaceAll("\t", "    ").search(/\S/);
    const next = lines[at + 1]?.trim() ?? "";
    const previous = wrapping;
    wrapping = undefined;
    if (!line.includes("|")) header = undefined;
    if (line === "" || RULER.test(line) || TABLE_RULER.test(line)) continue;

    const fence = FENCE.exec(line);
    const heading = HEADING.exec(line);
    const item = ITEM.exec(line)?.[1] ?? (BOX.test(line) ? line : undefined);
    const isInList = open.some(({ block }) => block.kind === "item");
    if (fence) {
      const end = endOf(
        lines,
        at + 1,
        (later) => later.startsWith(fence[1]!) && /^[`~]+$/.test(later),
      );
      const mayBeTree =
        /^(?:|te?xt|plain(?:text)?|tree)$/.test(fence[2]!) ||
        lines.slice(at, end).some((inside) => BRANCH.test(inside));
      if (!mayBeTree || !addTree(at + 1, end)) code.push(lines.slice(at + 1, end).join("\n"));
      if (/^(?:|(?:ba|z)?sh|shell|console)$/.test(fence[2]!)) addShell(at + 1, end);
      at = end;
    } else if (BRANCH.test(line) || (line.endsWith("/") && BRANCH.test(next))) {
      const end = endOf(lines, at + 1, (later) => !/^[│|├└`+\\]/.test(later));
      addTree(at, end);
      at = end - 1;
    } else if (heading) add("heading", heading[2]!, at, heading[1]!.length);
    else if (line.includes("|") && TABLE_RULER.test(next)) header = line;
    else if (header !== undefined) add("row", line, at, Infinity).header = header;
    else if (item !== undefined) wrapping = add("item", item, at, ITEM_DEPTH + indent);
    else if (!previous && /^(?:={3,}|-{3,})$/.test(next))
      add("heading", line, at, next[0] === "=" ? 1 : 2);
    else if (indent === 0 && !previous && (BOLD_LINE.test(line) || CAPITALS_LINE.test(line)))
      add("heading", line, at, BOLD_DEPTH);
    else if (PATH_FIRST.test(line) && (previous ? listsPaths(previous) : indent > 0))
      wrapping = add("item", line, at, ITEM_DEPTH + indent);
    else if (previous && !LABELLED.test(line) && !opensStatement(line)) {
      previous.text += `\n${line}`;
      wrapping = previous;
    } else if (indent >= 4 && LOOKS_LIKE_CODE.test(line)) {
      const end = endOf(lines, at + 1, (later) => later === "");
      code.push(lines.slice(at, end).join("\n"));
      at = end;
    } else
      wrapping = add(
        "paragraph",
        line,
        at,
        indent > 0 && isInList ? ITEM_DEPTH + indent : PARAGRAPH_DEPTH,
      );
  }
  return { blocks, code, shell };
}

/** Whether it stands under a check mark, and so may be done already. */
export function isUnderCheckMark(block: Block | undefined): boolean {
  return (
    block !== undefined &&
    ((block.kind === "heading" && CHECK_MARK.test(block.text)) || isUnderCheckMark(block.parent))
  );
}

function listsPaths({ text }: Block): boolean {
  return /[:：]\**$/.test(text.slice(-4)) || (PATH_FIRST.test(text) && !text.includes("\n"));
}

function endOf(lines: string[], from: number, isEnd: (line: string) => boolean): number {
  let at = from;
  while (at < lines.length && !isEnd(lines[at]!.trim())) at++;
  return at;
}

/** Blanks front matter and comments, and unwraps quotations. Every line keeps its number. */
function withoutAsides(text: string): string {
  const blank = (aside: string): string => aside.replaceAll(/[^\n]+/g, "");
  return text
    .replace(/^(---|\+\+\+)\n(?=[\w"#-]+ ?[:=])[^]*?\n\1[ \t]*(?=\n|$)/, blank)
    .replaceAll(/(?<!`)<!--(?:(?!<!--)[^]){0,5000}?-->/g, blank)
    .replaceAll(/^(?: {0,3}> ?)+/gm, "")
    .replaceAll("\u00a0", " ");
}
