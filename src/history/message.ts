import { oneLine, shortened } from "../base/text/phrases.ts";

/** What a commit's subject says that it does. */
export interface Statement {
  /** `relands` is a revert of a revert. */
  action: "reverts" | "relands" | "removes" | "other";
  /** What it reverts or removes, or else the subject. Without its tags or its reason. */
  topic: string;
  /** For a revert that quotes the subject of a removal. */
  undoesRemoval?: boolean;
  /** The clause that gives a reason, or nothing. */
  why: string;
}

/** Words by which such commits are found in the index. */
export const REVERT_WORDS = "revert backout rollback undo";
export const REMOVE_WORDS = "remove removal drop delete rm retire";

/** Ticket numbers before a subject, as in "Fixed #12 -- ", or after it. */
const TICKETS = /^(?:(?:fix(?:e[ds])?|refs?|close[sd]?)? ?#\d+[, ]*)+-* *|(?: \(#\d+\))+$/gi;
/** All that a merge's subject says of its topic is the name of the branch. */
const MERGE = /^Merge (?:pull request #\d+ from [^/]*\/|branch )/;
/** Such as "feat(ui)!: ", "Config: " or "[api] ". */
const TAG = /^(?:(?!revert)[\w /-]{1,24}(?:\([^)]*\))?!?: +|\[[^\]]{1,24}\] *)*/i;
const REVERT = /\b(?:revert(?:s|ed|ing)?|back(?:ed)? ?out)\b|^(?:undo|roll(?:ed)? ?back)\b(?!\/)/i;
/** Elsewhere than at the start of a clause, the word is no verb: "Fix the revert button". */
const CLAUSE_START = /(?:^|[,.;:(-]|\b(?:and|try|partial|\w+ly))\s*$/i;
const REAPPLY = /^re-?(?:appl(?:y|ied)|land(?:ed)?)\b/i;
const REMOVE = /^(?:remov(?:e[sd]?|ing|al of)|drop(?:s|ped)?|delete[sd]?|rm|retire[sd]?)\b/i;
const QUOTED = /^:? *["`“](.+?)(?:["`”]([^"`”]*))?$/;
const WHY =
  /(?:[,;] *| )(?=(?:because|since|otherwise|due to|as (?:it|they|we|this)|to (?:avoid|prevent|fix)|until)\b)|; |, (?=fixes|it|they|nobody|no longer)/i;

export function statementOf(subject: string): Statement {
  const line = subject.replaceAll(TICKETS, "").replace(MERGE, "").trim();
  const text = line.replace(TAG, "");
  const scope = /\(([^)]*)\)!?:/.exec(line.slice(0, line.length - text.length))?.[1] ?? "";
  const verb = REAPPLY.exec(text) ?? REVERT.exec(text);
  const before = text.slice(0, verb?.index);

  if (!verb || !CLAUSE_START.test(before)) {
    const [what, why] = split(text);
    const action = REMOVE.test(what) ? "removes" : "other";
    const topic = action === "removes" ? what.replace(REMOVE, "") : `${scope} ${what}`;
    return { action, topic: topic.trim(), why };
  }

  const rest = text.slice(verb.index + verb[0].length);
  const action = REAPPLY.test(text) ? "relands" : "reverts";
  const [, quoted, after = ""] = QUOTED.exec(rest) ?? [];
  if (quoted === undefined) {
    const [what, why] = split(rest);
    return { action, topic: oneLine(`${scope} ${before} ${what}`), why };
  }
  const inner = statementOf(quoted);
  return {
    action: action === "reverts" && inner.action === "reverts" ? "relands" : action,
    topic: inner.topic,
    undoesRemoval: inner.action === "removes",
    why: after.replace(/^[\s,;.]+/, ""),
  };
}

export function asksToRemove(intent: string): boolean {
  return /\b(?:remov|drop|delet|retir|disabl|stop|rid of|no longer|don't|do not|without|take out)/i.test(
    intent,
  );
}

function split(text: string): [what: string, why: string] {
  const found = WHY.exec(text);
  return found
    ? [text.slice(0, found.index), text.slice(found.index + found[0].length)]
    : [text, ""];
}

const MAX_REASON = 300;
/** What git and hosting sites write into a message, which gives no reason. */
const BOILERPLATE = new RegExp(
  [
    String.raw`<!--[^]*?(?:-->|$(?![^]))`,
    String.raw`\(cherry picked from commit \w+\)`,
    String.raw`(?:This )?(?:\w+ly )?reverts(?:\s+(?:commits?|and)|,?\s+[0-9a-f]{7,64}\b|\s+[\w./-]*#\d+)+(?:,\s+reversing\s+changes\s+made\s+to\s+\w+)?[.,]?`,
    String.raw`^(?:#+ .*|[-*] \[.\] .*|-{3,}|\x60{3}.*|[0-9a-f]{7,64}|(?:fix(?:es)?|close[sd]?|resolves|refs?):? \S+)$`,
  ].join("|"),
  "gim",
);

/** The reason that a message gives, if it gives any. */
export function reasonIn({ subject, body }: { subject: string; body: string }): string | undefined {
  const reason = oneLine(body.replaceAll(BOILERPLATE, " ")) || statementOf(subject).why;
  return /\p{L}/u.test(reason) ? shortened(reason, MAX_REASON) : undefined;
}
