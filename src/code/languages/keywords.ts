/**
 * Keywords that are also what people ask about: exports, imports, defaults, public pages. Every
 * file has them, which would make the words worthless, so they don't count where they are syntax.
 */
export const LEADING_KEYWORDS =
  /^[ \t]*(?:export(?: default)?|import|public|private|protected|package) /gm;
