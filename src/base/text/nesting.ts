/**
 * Parsers and walks recurse, and a stack that overflows inside a pattern's first use ends the whole
 * process. So depth is measured first, with no recursion. Nothing real needs a fifth of this.
 */
export const MAX_DEPTH = 100;
export const TOO_DEEP = `it is nested over ${MAX_DEPTH} levels deep`;

/** For JSON's text, with or without comments, valid or not. */
export function nestsTooDeep(json: string): boolean {
  let depth = 0;
  let isInString = false;
  for (let at = 0; at < json.length && depth <= MAX_DEPTH; at++) {
    const character = json[at];
    if (character === "\n") isInString = false;
    else if (character === '"') isInString = !isInString;
    else if (isInString) at += character === "\\" ? 1 : 0;
    else if (character === "[" || character === "{") depth++;
    else if (character === "]" || character === "}") depth = Math.max(0, depth - 1);
  }
  return depth > MAX_DEPTH;
}

/** For a value that someone else has parsed. */
export function isTooDeep(value: unknown): boolean {
  let level = [value];
  for (let depth = 0; depth <= MAX_DEPTH && level.length > 0; depth++) {
    level = level.flatMap((each): unknown[] =>
      typeof each === "object" && each !== null ? Object.values(each) : [],
    );
  }
  return level.length > 0;
}
