import type { Definition } from "../languages/definitions.ts";

/** A definition-sized run of lines, from byte `from` up to byte `to`. */
export interface Chunk {
  firstLine: number;
  lastLine: number;
  from: number;
  to: number;
}

const MIN_LINES = 6;
const MAX_LINES = 60;
const MAX_BYTES = 8 * 1024;
const MAX_LINE_BYTES = 8 * 1024;

/**
 * Starts a chunk at each definition, unless the one before is tiny. `text` has one character for
 * each byte. The rest of an overlong line is in no chunk, and `cut` says whether there was one.
 */
export function chunksOf(
  text: string,
  definitions: readonly Definition[],
  maxLines = MAX_LINES,
): { chunks: Chunk[]; cut: boolean } {
  const chunks: Chunk[] = [];
  let cut = false;
  let open: Chunk | undefined;
  let nextDefinition = 0;

  for (let from = 0, line = 1; from < text.length || line === 1; line++) {
    const end = text.indexOf("\n", from) + 1 || text.length;
    let defines = false;
    for (
      ;
      nextDefinition < definitions.length && definitions[nextDefinition]!.offset < end;
      nextDefinition++
    )
      defines = true;

    const isFull =
      open &&
      (line - open.firstLine >= (defines ? MIN_LINES : maxLines) || from - open.from >= MAX_BYTES);
    if (!open || isFull) chunks.push((open = { firstLine: line, lastLine: line, from, to: from }));
    open.lastLine = line;
    open.to = Math.min(end, from + MAX_LINE_BYTES);
    if (open.to < end) {
      cut = true;
      open = undefined;
    }
    from = end;
  }
  return { chunks, cut };
}
