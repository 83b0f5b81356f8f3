// A tool's password option, in a shell line or in a list of arguments.

import { PASSWORD_OPTIONS, type PasswordOption } from "./password-options.ts";
import { anyOf, endOfMatch, matchesAt, regex, type Span } from "./scanning.ts";
import type { Syntax } from "./syntax.ts";
import { isArgumentSecret } from "./values.ts";

interface Word extends Span {
  /** Without the quotes around it. */
  text: string;
  isLiteral: boolean;
}

const OPTIONS_BY_TOOL = new Map<string, PasswordOption[]>();
for (const option of PASSWORD_OPTIONS)
  for (const tool of option.tools.split(" "))
    OPTIONS_BY_TOOL.set(tool, [...(OPTIONS_BY_TOOL.get(tool) ?? []), option]);

const TOOL = new RegExp(
  String.raw`\b(?:${[...OPTIONS_BY_TOOL.keys()].join("|")})(?:\.exe)?(?=[ \n"',])`,
  "g",
);

const QUOTED = /\\"[^"\\\n]{0,256}\\"|"(?![\s,)])[^"\n]{0,512}"|'(?![\s,)])[^'\n]{0,512}'/;
const TEMPLATE = /\[REDACTED\]|\$?\{\{[^{}\n]{0,80}\}\}|\$\([^()\n]{0,120}\)|<[\w -]{1,40}>/;

/** `tool -p secret`, which may go on after a backslash or, in a folded YAML string, with a flag. */
const LINE = {
  gap: /(?:[ \t]|[\\`^]\n|\n[ \t]{1,80}(?=--?\w))+/y,
  word: regex("y")`(?:${QUOTED}|${TEMPLATE}|[^\s"'\x60\\|;&)<>]|[&)](?=\w))+`,
};
/** `["tool", "-p", "secret"]`, or a YAML list, perhaps split between `command` and `args`. */
const LIST = {
  gap: anyOf(
    [
      /["']?\]?,?\s{1,80}"?args"?: ?\[?\s{0,80}(?:- )?/,
      /["']?, ?\[?\s{0,80}/,
      /["']?\n[ \t]{0,80}- /,
    ],
    "y",
  ),
  word: regex("y")`(?:${QUOTED}|${TEMPLATE}|[^\s"'\x60,\])])+`,
};

export function findCommandLineSecrets(text: string, syntax: Syntax): Span[] {
  const secrets: Span[] = [];
  TOOL.lastIndex = 0;
  for (let tool; (tool = TOOL.exec(text));) {
    const words = wordsAfter(text, TOOL.lastIndex, syntax);
    const names = [tool[0], ...words.map((word) => word.text)].map(toolName);
    // One command may run another, as in `docker exec db mysql -p…`.
    for (const name of new Set(names)) {
      for (const option of OPTIONS_BY_TOOL.get(name) ?? [])
        for (const secret of secretsOf(option, words.slice(names.indexOf(name))))
          secrets.push(secret);
    }
    TOOL.lastIndex = words.at(-1)?.end ?? TOOL.lastIndex;
  }
  return secrets;
}

function toolName(word: string): string {
  return word.slice(word.lastIndexOf("/") + 1).replace(/\.exe$/, "");
}

function wordsAfter(text: string, from: number, syntax: Syntax): Word[] {
  const form = matchesAt(LIST.gap, text, from) ? LIST : LINE;
  const words: Word[] = [];
  for (let at = from; ;) {
    const start = endOfMatch(form.gap, text, at);
    const end = start === undefined ? undefined : endOfMatch(form.word, text, start);
    if (start === undefined || end === undefined || text[start] === "#") return words;
    const word = unquoted({ start, end, text: text.slice(start, end), isLiteral: true });
    // A quoted script, as in `sh -c "mysql -p…"`, is a command of its own.
    if (words.at(-1)?.text === "-c" && word.text.includes(" ")) return words;
    const isVariable = form === LIST && word.start === start && syntax === "code";
    words.push({ ...word, isLiteral: !isVariable });
    at = end;
  }
}

function secretsOf(option: PasswordOption, allWords: Word[]): Span[] {
  const subcommands = option.subcommands?.split(" ");
  const from = subcommands ? allWords.findIndex(({ text }) => subcommands.includes(text)) : 0;
  if (from === -1) return [];

  const words = allWords.slice(from);
  const flags = option.flags.split(" ");
  const secrets: Span[] = [];
  for (const at of words.keys()) {
    const argument = flags.map((flag) => argumentOf(flag, option, words, at)).find(Boolean);
    const kept = argument && (option.keep ? option.keep.exec(argument.text)?.[0] : "");
    if (!argument?.isLiteral || kept === undefined) continue;
    const secret = withoutStart(argument, kept.length);
    if (isArgumentSecret(secret.text)) secrets.push({ start: secret.start, end: secret.end });
    // Later on the line, the same letter is another program's: `sshpass -p … ssh -p 22`.
    if (!option.keep) break;
  }
  return secrets;
}

function argumentOf(
  flag: string,
  { place = 1, keep }: PasswordOption,
  words: Word[],
  at: number,
): Word | undefined {
  const word = words[at]!;
  if (flag === "") return word;
  const isShort = /^-\w$/.test(flag);
  const endsCluster =
    isShort && keep && /^-[A-Za-z]+$/.test(word.text) && word.text.endsWith(flag[1]!);
  if (word.text === flag || endsCluster) {
    if (place === "joined") return;
    if (place === "last") return at < words.length - 1 ? words.at(-1) : undefined;
    const next = words[at + place];
    return next?.text.startsWith("-") ? undefined : next;
  }
  if (word.text.startsWith(`${flag}=`)) return withoutStart(word, flag.length + 1);
  // `-port` and `-password` are options of their own, and no `-p` with a value.
  const isJoined =
    isShort &&
    place !== "last" &&
    word.text.startsWith(flag) &&
    !/^-(?:port|pass\w*|key\w*)$/.test(word.text);
  return isJoined ? withoutStart(word, flag.length) : undefined;
}

function withoutStart(word: Word, length: number): Word {
  return unquoted({ ...word, start: word.start + length, text: word.text.slice(length) });
}

function unquoted(word: Word): Word {
  const quote = /^\\?["']/.exec(word.text)?.[0];
  if (!quote || !word.text.endsWith(quote)) return word;
  const { length } = quote;
  return {
    ...word,
    start: word.start + length,
    end: word.end - length,
    text: word.text.slice(length, -length),
  };
}
