import type { Role } from "../code/repo/role.ts";
import type { Corpus } from "./corpus.ts";
import type { Query } from "./query.ts";
import { best, type Scores } from "./scores.ts";
import type { Clues } from "./signals.ts";

/** Tests, docs and the like, which are ranked apart from the code. Plans are never listed. */
export interface Support {
  /** They come first, because the intent is about them. */
  leading: number[];
  /** They come only when the code that matches has run out. */
  trailing: number[];
}

const ABOUT_TESTS =
  /^tests?[:(]|\b(?:(?:unit|integration|e2e|end-to-end|flaky|failing) tests?|(?:add|write|more) (?:a )?tests?|tests (?:for|of|should)|test coverage)\b/i;
const ABOUT_DOCS =
  /^(?:docs?[:(]|document (?:how|the|that|what))|\b(?:(?:update|add|write|fix|improve) (?:the )?(?:docs|documentation)|(?:docs|documentation) (?:for|should|says?)|readme|changelog)\b/i;
const ABOUT_TRANSLATIONS =
  /\b(?:[Tt]ranslate .{0,80} (?:to|into) [A-Z]|[A-Z]\w+(?:an|sh|ch|ese|ic) translations?\b)/;

const TOPICS: readonly [RegExp, Role[]][] = [
  [ABOUT_TESTS, ["test"]],
  [ABOUT_DOCS, ["docs"]],
  [ABOUT_TRANSLATIONS, ["labels", "translation"]],
];

const MAX_LEADING = 3;

/** One catalogue may have forty translations, so few of those are listed. */
const TRAILING: readonly [Role[], limit: number][] = [
  [["test", "docs", "labels"], 30],
  [["translation"], 2],
  [["generated", "vendored"], 2],
];

export function supportFor(
  { index }: Corpus,
  { title }: Query,
  { signals }: Clues,
  blend: Scores,
): Support {
  const matches = (file: number): boolean =>
    signals.text[file]! + signals.fileName[file]! + signals.named[file]! > 0;
  const bestOf = (roles: (Role | undefined)[], limit: number): number[] =>
    best(blend, limit, (file) => roles.includes(index.roles[file]) && matches(file));
  return {
    leading: bestOf(
      TOPICS.flatMap(([topic, roles]) => (topic.test(title) ? roles : [])),
      MAX_LEADING,
    ),
    trailing: TRAILING.flatMap(([roles, limit]) => bestOf(roles, limit)),
  };
}
