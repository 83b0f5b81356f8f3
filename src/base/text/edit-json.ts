import {
  findNodeAtLocation,
  getNodeValue,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
} from "jsonc-parser";
import { badInput } from "../errors.ts";
import { nestsTooDeep, TOO_DEEP } from "./nesting.ts";
import { printableJson } from "./printable.ts";

// Edits to a user's JSON or JSONC that leave every other character where it is.
// jsonc-parser's `modify` (3.3) does not: when it appends a member, it moves the comment that ends
// the line before onto the new one, and it reformats that line or leaves the new one unindented.

/** The value at `path`, or `undefined`. `file` is for messages. */
export function jsonValueIn(text: string, path: JSONPath, file: string): unknown {
  const node = nodeIn(text, path, file);
  return node && getNodeValue(node);
}

function nodeIn(text: string, path: JSONPath, file: string): Node | undefined {
  if (nestsTooDeep(text)) throw notEditable(file, TOO_DEEP);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error)
    throw notEditable(
      file,
      `it is not JSON from line ${text.slice(0, error.offset).split("\n").length}`,
    );
  return root && findNodeAtLocation(root, path);
}

/** Sets the value at `path`, making what leads to it. An index past an array's end appends. */
export function withJsonValue(text: string, path: JSONPath, value: unknown, file: string): string {
  const layout = {
    unit: /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ",
    eol: text.includes("\r\n") ? "\r\n" : "\n",
  };
  const node = nodeIn(text, path, file);
  if (node) {
    const written = printableJson(value, "");
    return text.slice(0, node.offset) + written + text.slice(node.offset + node.length);
  }

  const key = path.at(-1);
  if (key === undefined) {
    const comments = text.trim() === "" ? "" : text.trimEnd() + layout.eol;
    return comments + printableJson(value, layout.unit).replaceAll("\n", layout.eol) + layout.eol;
  }
  const above = path.slice(0, -1);
  const parent = nodeIn(text, above, file);
  const isIndex = typeof key === "number";
  if (!parent) return withJsonValue(text, above, isIndex ? [value] : { [key]: value }, file);
  if (parent.type !== (isIndex ? "array" : "object"))
    throw notEditable(
      file,
      `${above.join(".") || "it"} is not ${isIndex ? "a list" : "an object"}`,
    );
  const label = isIndex ? "" : `${JSON.stringify(key)}: `;
  return appended(text, parent, label + printableJson(value, layout.unit), layout);
}

function appended(
  text: string,
  parent: Node,
  member: string,
  { unit, eol }: { unit: string; eol: string },
): string {
  const indentAt = (offset: number): string =>
    /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1, offset))![0];
  const last = parent.children?.at(-1);
  const close = parent.offset + parent.length - 1;
  const afterLast = last ? last.offset + last.length : parent.offset + 1;
  // Comments, and perhaps a comma, stand between the last member and the closing bracket.
  const tail = text.slice(afterLast, close);
  const kept = tail.trimEnd();
  const hasComma = kept.replaceAll(/\/\*[^]*?\*\/|\/\/.*/g, "").includes(",");
  const outer = indentAt(parent.offset);
  const isSpread = last && text.slice(parent.offset, last.offset).includes("\n");
  const indent = isSpread ? indentAt(last.offset) : outer + unit;
  const closing = tail.slice(kept.length);
  return [
    text.slice(0, afterLast),
    last && !hasComma ? "," : "",
    kept,
    `\n${member}`.replaceAll("\n", eol + indent),
    hasComma ? "," : "",
    closing.includes("\n") ? closing : eol + outer,
    text.slice(close),
  ].join("");
}

export function notEditable(file: string, why: string): Error {
  return badInput(
    "file_not_editable",
    `${file} can't be added to: ${why}.`,
    "Fix it or move it aside, and run this again. Nothing was written.",
  );
}
