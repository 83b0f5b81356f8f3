/** One kind of token. Strings have rules too, so that a comment mark inside one is passed over. */
export interface Rule<Mode = never> {
  /** It must have no capturing group, and never match the empty string. */
  open: RegExp;
  /** Where the token ends, given where its opening does. Without it, the opening is the whole token. */
  end?: (text: string, at: number, opening: string) => number;
  isComment?: true;
  /** Other rules hold from here on, as inside `<script>`, until one of them `leaves`. */
  enters?: Mode;
  leaves?: true;
}

export function comment(rule: Rule): Rule {
  return { ...rule, isComment: true };
}

export function lineComment(open: RegExp): Rule {
  return comment(between(open, /$/));
}

export function blockComment(open: RegExp, close: RegExp): Rule {
  return comment(between(open, close));
}

/** A token that is never closed runs to the end of the text, as it does for a compiler. */
export function between(open: RegExp, close: RegExp | ((opening: string) => string)): Rule {
  if (close instanceof RegExp) {
    const pattern = new RegExp(close, "gm");
    return { open, end: (text, at) => endOfNext(pattern, text, at) };
  }
  return {
    open,
    end: (text, at, opening) => endOfNext(new RegExp(close(opening), "gm"), text, at),
  };
}

function endOfNext(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : text.length;
}

/** A block comment that may hold others. `inner` opens one of those. */
export function nestedComment(open: RegExp, close: RegExp, inner = open): Rule {
  const marks = new RegExp(`(${inner.source})|${close.source}`, "gm");
  function end(text: string, at: number): number {
    marks.lastIndex = at;
    for (let depth = 1; depth > 0;) {
      const mark = marks.exec(text);
      if (!mark) return text.length;
      depth += mark[1] === undefined ? -1 : 1;
    }
    return marks.lastIndex;
  }
  return comment({ open, end });
}

/** A string in which a backslash escapes. It ends at the same mark, unless `close` is given. */
export function quoted(open: RegExp, close = open): Rule {
  const marks = new RegExp(String.raw`(\\[^])|${close.source}`, "gm");
  function end(text: string, at: number): number {
    marks.lastIndex = at;
    for (let mark = marks.exec(text); mark; mark = marks.exec(text))
      if (mark[1] === undefined) return marks.lastIndex;
    return text.length;
  }
  return { open, end };
}

/** The opening ends with the word that closes it, perhaps in quotes. */
export function heredoc(open: RegExp): Rule {
  return between(open, (opening) => String.raw`^[ \t]*${/(\w+)\W?$/.exec(opening)![1]}\b`);
}

/** A comment that takes in the lines indented below it. The opening starts at the margin. */
export function indentedComment(open: RegExp): Rule {
  return comment(between(open, (opening) => String.raw`$(?=\n[ \t]{0,${opening.search(/\S/)}}\S)`));
}

/** From `#if 0` up to its own `#else`, `#elif` or `#endif`. */
export const DISABLED_BLOCK = comment({
  open: /^[ \t]*#[ \t]*if[ \t(]+(?:0|false)[ \t)]*(?=$|\/[/*]|&&)/,
  end(text, at) {
    const directives = /^[ \t]*#[ \t]*(if|el|endif).*/gm;
    directives.lastIndex = at;
    let depth = 1;
    for (let found = directives.exec(text); found; found = directives.exec(text)) {
      if (found[1] === "if") depth++;
      else if (depth === 1) return directives.lastIndex;
      else if (found[1] === "endif") depth--;
    }
    return text.length;
  },
});
