/** Only the start of a line decides its indent, and whether it opens a code block. */
const LINE_START = 200;

/** Wraps prose that comes in pieces, with list items hanging. Code blocks are left as they are. */
export function flowingText(
  write: (text: string) => void,
  columns: number,
): { add: (piece: string) => void; end: () => void } {
  let line = "";
  let column = 0;
  let gap = "";
  let isCode = false;

  function flowed(token: string): string {
    if (token === "\n") {
      if (line.trimStart().startsWith("```")) isCode = !isCode;
      [line, column, gap] = ["", 0, ""];
      return token;
    }
    if (line.length < LINE_START) line += token;
    if (token.trim() === "") {
      gap += token;
      return "";
    }
    const isFull =
      !isCode && column > 0 && gap !== "" && column + gap.length + token.length > columns;
    const indent = " ".repeat(/^\s*(?:(?:[-*]|\d+\.) +)?/.exec(line)![0].length);
    const text = (isFull ? indent : gap) + token;
    column = (isFull ? 0 : column) + text.length;
    gap = "";
    return isFull ? `\n${text}` : text;
  }

  return {
    add: (piece) => write((piece.match(/\n|[^\S\n]+|\S+/g) ?? []).map(flowed).join("")),
    end() {
      if (column > 0) write(flowed("\n"));
    },
  };
}
