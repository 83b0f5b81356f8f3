/** Keeps people's names and addresses out of commit messages, which may be sent to a model. */

const SOMEONE = "[someone]";

/** Trailers such as `Signed-off-by:`, and any other header that ends with an email address. */
const TRAILER =
  /^\W*(?:[\w -]{1,30}[ -](?:by|to|with)|(?:co-?)?authors?|from|cc|reviewers?|credits?|change-id|git-svn-id):.*$|^.{0,100}<\S+@\S+>\s*$/gim;
/** To the end of the sentence. The full stop of an initial, as in "J. Doe", does not end it. */
const REST = String.raw`(?:[^.!?\n]|\n(?!\n)|[.!?](?=\S)|(?<=\b\p{L})\.)*[.!?]?`;
const CREDIT = new RegExp(
  String.raw`[,;(]?[ -]*\b(?:(?:many |special |with )?(?:thanks?|thank you|thx|kudos|props(?= to)|credits?(?= (?:to|go))|h/t|courtesy of|on behalf of)\b|(?:(?:based on )?(?:an? |the )?(?:initial |original )?patch(?:es)? (?:by|from)|(?:as )?(?:reported|suggested|contributed|reviewed|spotted|noticed|requested|submitted|authored|pointed out) by)\b(?! (?:the|an?|some|several|many|our|users?)\b))${REST}`,
  "giu",
);
const MAIL_ADDRESS = /<?[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.\p{L}{2,}>?/gu;
/** Not a package such as `@types/node`, nor a name in backticks such as a decorator. */
const MENTION = /(?<![\w`/])@[a-z\d][\w-]*(?![\w/(-])/gi;
/** In a merge's subject, a fork's owner comes before the branch, whose name may repeat it. */
const FORK = /(?<=\bMerge .{1,100}? (?:from|of) )(?!\w+:\/\/)([^\s"/:]+)[^\s"]*/g;
/** An address of a profile or a fork names its owner. */
const OWNER = /(?<=\b(?:github|gitlab|bitbucket|codeberg|twitter|x)\.(?:com|org)[/:])[\w.-]+/gi;

/** As in "Reverts owner/name#12". */
const ISSUE_OWNER = /\b[\w.-]{1,40}\/[\w.-]{1,100}(?=#\d)/g;
/** Accounts with these names are no people, and messages use the words in their usual sense. */
const ROLE_NAME =
  /^(?:test(?:er)?|user|admin|root|dev(?:eloper)?|bot|ci|git(?:hub|lab)?|author|team|build|release)$/;

const WORD = /\p{L}[\p{L}\p{M}\d]*(?:[_-][\p{L}\d]+)*/gu;
const WORDS = new RegExp(`${WORD.source}(?:\\s${WORD.source})*`, "gu");

export function wordsOfName(name: string): string[] {
  return (name.toLowerCase().match(WORD) ?? []).filter((word) => !ROLE_NAME.test(word));
}

export interface Names {
  /** Whether a word, in lower case, is part of some author's name. */
  isInName: (word: string) => boolean;
  /** Whether it is the whole of one, as a user name is. */
  isWholeName: (word: string) => boolean;
  /** Whether it is also an ordinary word here, as "mark" and "page" often are. */
  isOrdinary: (word: string) => boolean;
}

export function withoutTrailers(body: string): string {
  return body.replaceAll(TRAILER, "");
}

export function withoutPeople(text: string, names: Names): string {
  return text
    .replaceAll(CREDIT, "")
    .replaceAll(MAIL_ADDRESS, SOMEONE)
    .replaceAll(MENTION, SOMEONE)
    .replaceAll(ISSUE_OWNER, "")
    .replaceAll(OWNER, SOMEONE)
    .replaceAll(FORK, (fork, owner: string) => fork.replaceAll(owner, SOMEONE))
    .replaceAll(WORDS, (words) => withoutAuthors(words, names));
}

/** An ordinary word counts as a name only beside another part of a name. */
function withoutAuthors(text: string, { isInName, isWholeName, isOrdinary }: Names): string {
  const words = text.split(/\s/);
  const isProper = (word = ""): boolean => /^\P{Ll}./u.test(word) && isInName(word.toLowerCase());
  const isName = words.map(
    (word, at) =>
      (isProper(word) && (isProper(words[at - 1]) || isProper(words[at + 1]))) ||
      ((isProper(word) || isWholeName(word.toLowerCase())) && !isOrdinary(word)),
  );
  if (!isName.includes(true)) return text;
  return words
    .flatMap((word, at) => (isName[at] ? (isName[at - 1] ? [] : SOMEONE) : word))
    .join(" ");
}
