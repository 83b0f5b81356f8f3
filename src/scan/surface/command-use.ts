import { groupBy, ranked, sum, uniqueBy } from "../../base/lists.ts";
import { roleOf } from "../../code/repo/role.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { depthOf, isFixture } from "../places.ts";

const RUNS =
  /\.(?:sh|ini|conf|service|ya?ml)$|(?:^|\/)(?:(?:gnu)?makefile|justfile|procfile|crontab|dockerfile[^/]*)$/i;
/** A history names what is gone as well, and a skill is written for an agent. */
const NO_GUIDE = /(?:^|\/)(?:changelog|changes|news|release|upgrad|skill\.md)[^/]*$/i;
const CODE_IN_PROSE = /```[^]*?```|`[^`\n]+`|^(?: {4}|\t).*/gm;
const WORD = /\w(?:[\w:.-]*\w)?/g;
/** Reading is slow, and those nearest the top say the most. */
const MAX_FILES = 150;
/** The README and the files that run a command count for this many pages of the docs. */
const FIRST_HAND = 3;

/** How much the README, the docs and the deployment files make of each command. */
export async function useOfCommands(
  snapshot: Snapshot,
  names: ReadonlySet<string | undefined>,
): Promise<Map<string, number>> {
  if (names.size < 2) return new Map();
  const guides = snapshot.files
    .map(({ path }) => path)
    .filter((path) => !NO_GUIDE.test(path) && !isFixture(path))
    .filter((path) => (RUNS.test(path) ? /^(?:source|config)$/ : /^docs$/).test(roleOf(path)));
  const texts = await snapshot.read(ranked(guides, (path) => -depthOf(path)).slice(0, MAX_FILES));
  const calls = [...texts].flatMap(([path, text]) => {
    if (typeof text !== "string") return [];
    const code = RUNS.test(path) ? [text] : (text.match(CODE_IN_PROSE) ?? []);
    const weight = RUNS.test(path) || /^readme\b/i.test(path) ? FIRST_HAND : 1;
    const all = code
      .flatMap((piece) => piece.split("\n"))
      .flatMap((line) =>
        (line.match(WORD) ?? []).flatMap((name, at, words) =>
          at > 0 && names.has(name) ? { program: words[at - 1], name, weight } : [],
        ),
      );
    return uniqueBy(all, ({ program, name }) => `${program} ${name}`);
  });
  // A name such as `list` is a common word. The program is the word that most of the names follow.
  const [byName = []] = ranked(
    Array.from(groupBy(calls, ({ program }) => program).values(), (own) => [
      ...groupBy(own, ({ name }) => name),
    ]),
    ({ length }) => length,
  );
  return new Map(byName.map(([name, all]) => [name, sum(all, ({ weight }) => weight)]));
}
