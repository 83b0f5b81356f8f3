import { posix } from "node:path";

/** Between the items of a list that was typed as one word. `[,]` or a lone space is part of a name. */
const LIST_SEPARATOR = /(?<!\[)[,;|](?![^{]*\})|[\n\t]|(?<=[/"'])\s+|(?<!\\)\s+(?=\*)/;
const LIST_BRACKETS = /^\[([^[\]]*[/,"'][^[\]]*)\]$/s;
const QUOTES_AND_SPACES = /^[\s"'`‘’“”\u200b]+|(?<!\\)[\s\u200b]+$|["'`‘’“”]+\s*$/g;
const ALTERNATIVES = /(?<!\[)\{([^{}]*,[^{}]*)\}/;
/** A backslash that escapes nothing, and so is Windows's separator. */
const WINDOWS_SEPARATOR = /\\(?![#![\] ])/;

/**
 * The gitignore patterns that a person means by what they typed. Taken literally, `./a`, `a\b`,
 * `"a"`, `#a`, `a/,b/` and `*.{a,b}` are all valid patterns that match nothing.
 */
export function patternsMeant(written: string): string[] {
  return itemsOf(written).map((item) => {
    const [sign, path] = splitSign(item);
    return sign + path.replace(/^\.\//, "/").replace(/^#/, String.raw`\#`);
  });
}

/** Each item of a list, with `/` as its separator. A leading `./` or `../` is kept. */
export function itemsOf(written: string): string[] {
  return written
    .trim()
    .replace(LIST_BRACKETS, "$1")
    .split(LIST_SEPARATOR)
    .map((item) => item.replaceAll(QUOTES_AND_SPACES, ""))
    .filter(Boolean)
    .flatMap(expandBraces)
    .map((item) => {
      const [sign, path] = splitSign(item);
      return sign + tidy(path);
    });
}

/** The `!` that makes a pattern an exception, if it has one, and the rest. */
export function splitSign(pattern: string): [sign: "!" | "", path: string] {
  return pattern.startsWith("!") ? ["!", pattern.slice(1)] : ["", pattern];
}

/** Whether it may be a path from the root of the file system. `/docs` may be a repository's, too. */
export function mayBeAbsolute(path: string): boolean {
  return /^(?:[a-z]:)?\//i.test(path);
}

/** Why a list of patterns can't mean what was intended, to complete "… must be". */
export function faultIn(written: readonly string[]): string | undefined {
  const patterns = written.flatMap(patternsMeant);
  if (written.some((each) => patternsMeant(each).length === 0))
    return "a list with no empty pattern";
  const astray = patterns.find((pattern) => /^!?(?:\.\.(?:\/|$)|\/$)/.test(pattern));
  if (astray)
    return `a list of paths inside a repository, or absolute ones, and ${astray} is neither`;
  if (patterns[0]?.startsWith("!"))
    return `a list that does not start with ${patterns[0]}, as ! only makes an exception to the patterns before it`;
  return undefined;
}

function expandBraces(pattern: string): string[] {
  const group = ALTERNATIVES.exec(pattern);
  if (!group) return [pattern];
  const [before, after] = [
    pattern.slice(0, group.index),
    pattern.slice(group.index + group[0].length),
  ];
  return group[1]!.split(",").flatMap((choice) => expandBraces(before + choice.trim() + after));
}

function tidy(path: string): string {
  const separator = path.includes("/") ? new RegExp(WINDOWS_SEPARATOR, "g") : /\\/g;
  const slashed = WINDOWS_SEPARATOR.test(path) ? path.replaceAll(separator, "/") : path;
  const normal = posix.normalize(slashed.replace(/^file:\/\//, ""));
  if (normal === "." || normal === "./") return "./";
  return slashed.startsWith("./") && !normal.startsWith("..") ? `./${normal}` : normal;
}
