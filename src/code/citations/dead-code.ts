import { withoutComments } from "../languages/comments.ts";
import { definitionsIn } from "../languages/definitions.ts";
import { isCode } from "../languages/names.ts";
import type { Citation } from "./citation.ts";
import { locateQuote, type QuoteMatch, squeezed } from "./locate-quote.ts";
import { saysNothing } from "./trivial.ts";

const MARKED_LINE = /^\s*(?:$|\/\/|\/\*|\*(?:\s|\/|$)|# )/;
const STATEMENT = /[;{}(]$|\):?$|\w :?= /m;

/** Whether the quote lies wholly inside a comment, as in `pass  # sends the invoice`. */
export function isInComment({ matched, code }: Pick<QuoteMatch, "matched" | "code">): boolean {
  return code !== matched && saysNothing(code);
}

/** Whether a reader of these lines alone can see that they are a comment. One from the middle of a block can't. */
export function showsAsComment(path: string, lines: string): boolean {
  return (
    withoutComments(path, lines).trim() === "" ||
    (isCode(path) && lines.split("\n").every((line) => MARKED_LINE.test(line)))
  );
}

/**
 * Finds a stored citation in the current text. Code that has since been commented out counts as gone. Set
 * `mayBeProse` for a search passage, which may have been a comment or a docstring all along.
 */
export function locateAgain(
  text: string,
  { path, quote, start }: Pick<Citation, "path" | "quote" | "start">,
  mayBeProse = false,
): Pick<Citation, "start" | "end"> | undefined {
  const place = locateQuote(text, quote, start, withoutComments(path, text));
  if (!place || place.code === place.matched) return place;

  const hasSameComments = squeezed(withoutComments(path, quote)) === squeezed(place.code);
  const wasProse = mayBeProse && !STATEMENT.test(quote) && definitionsIn(path, quote).length === 0;
  if (hasSameComments || wasProse || showsAsComment(path, quote)) return place;
  return isInComment(place) || startsInComment(path, place) ? undefined : place;
}

/** Commenting out only the first of several lines leaves the quote matching, so check for that too. */
function startsInComment(path: string, { matched, code, quote }: QuoteMatch): boolean {
  const [first = ""] = matched.split("\n");
  const isMarkNew = !quote.trimStart().startsWith(first);
  return isMarkNew && code.slice(0, first.length).trim() === "" && !showsAsComment(path, first);
}
