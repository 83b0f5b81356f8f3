import { isLockfile, type Role } from "../../code/repo/role.ts";
import { listsOfSiblings } from "./clues.ts";
import { fieldCauses } from "./fields.ts";
import { type Cause, type Habit, RECENT, strengthOf } from "./habits.ts";
import type { Setting } from "./setting.ts";
import { isCatalogue, keyTest } from "./translations.ts";

/** Why the work needs a place. No warning is given without one. */
export interface Reason extends Habit {
  cause: Pick<Cause, "kind" | "place" | "file">;
  /** It is proof enough, however the place ranks. */
  isDecisive: boolean;
}

const USUALLY = { times: 3, share: 0.75 };
const NEARLY_ALWAYS = { times: 4, share: 0.8 };
/** In larger commits, files meet by chance. Ten times over is no chance in a commit twice the size. */
const SMALL_COMMIT = 4;
const MANY_TIMES = 10;
/** A file that names this share of a new file's siblings is a list of them. */
const LISTS_SIBLINGS = 0.5;
/** These follow the code, so a change to them alone lacks nothing. */
const FOLLOWERS = new Set<Role>(["test", "generated", "vendored", "plan"]);
const CODE = new Set<Role>(["source", "template", "style", "test", "migration"]);

/** The places that such work usually needs, each with its best reason. */
export async function reasonsFor(setting: Setting): Promise<Map<string, Reason>> {
  const { corpus, places, causes, isOpen } = setting;
  const isTranslation = (place: string): boolean => places.roleAt(place) === "translation";
  const possible = [...causes, ...(await fieldCauses(setting))]
    .filter(({ file }) => !FOLLOWERS.has(places.roleAt(file.path)))
    .flatMap((cause) => Array.from(cause.habits, ([place, habit]) => ({ cause, place, habit })))
    .filter(({ place, habit }) => reaches(habit, USUALLY) || isTranslation(place))
    .filter(({ cause, place }) => isOpen(place) && mayNeed(setting, cause, place))
    .toSorted((a, b) => strengthOf(b.habit) - strengthOf(a.habit));
  const usual = possible.filter(({ habit }) => reaches(habit, USUALLY));
  // Where translations are kept up, a language that is too new for the habit needs the key too.
  const translated = new Set(
    usual.flatMap(({ cause, place }) => (isTranslation(place) ? cause : [])),
  );
  const newer = possible.filter(
    ({ cause, habit }) => translated.has(cause) && !reaches(habit, USUALLY),
  );
  const lacksKeys = await keyTest(
    setting,
    [...usual, ...newer].map(({ place }) => place),
  );
  const needed = [...usual, ...newer.filter(({ cause, place }) => lacksKeys(place, cause.file))];
  const lists = listsOfSiblings(corpus, places, causes);

  const isExplained = (cause: Cause, place: string): boolean =>
    places.roleAt(place) === "migration" ||
    (isCatalogue(places, place) && places.roleAt(cause.file.path) === "labels") ||
    (cause.kind === "adds" && (lists.get(place) ?? 0) >= LISTS_SIBLINGS);

  const reasons = new Map<string, Reason>();
  for (const { cause, place, habit } of needed) {
    const isLacking = lacksKeys(place, cause.file);
    if (isLacking === false || reasons.get(place)?.isDecisive) continue;
    const small = habit.times >= MANY_TIMES ? 2 * SMALL_COMMIT : SMALL_COMMIT;
    const isDecisive =
      isLacking ??
      (reaches(habit, NEARLY_ALWAYS) &&
        (isExplained(cause, place) || usualSize(setting, cause, place) <= small));
    const { kind, file } = cause;
    if (isDecisive || !reasons.has(place))
      reasons.set(place, { ...habit, cause: { kind, place: cause.place, file }, isDecisive });
  }
  return reasons;
}

function reaches({ times, of }: Habit, bar: { times: number; share: number }): boolean {
  return times >= bar.times && times >= bar.share * of;
}

/** Whether this kind of change can need that kind of place at all. */
function mayNeed({ places }: Setting, { kind, file }: Cause, place: string): boolean {
  const { fields, texts = true, dependencies = false } = file.touches ?? {};
  const role = places.roleAt(place);
  const isNew = !places.files.has(place);
  // Labels follow the code that shows them.
  if (isCatalogue(places, file.path) && CODE.has(role)) return false;
  // A migration is written anew, and never edited.
  if (role === "migration") return isNew && fields !== false;
  // Any model in a folder may need a migration, but what else its neighbours change with says little.
  if (kind === "changes_like" || kind === "changes_fields") return false;
  if (isCatalogue(places, place)) return texts;
  // A new file calls for its registry, and not the other way round.
  if (isNew && kind === "changes" && role === "source") return false;
  // A manifest's own version, scripts and settings need no new lockfile.
  return !isLockfile(place) || dependencies;
}

/** The median size of the commits that show a habit, without their translations. */
function usualSize({ places }: Setting, { commits }: Cause, place: string): number {
  const counts = (each: string): boolean =>
    places.files.has(each) && places.roleAt(each) !== "translation";
  const sizes = commits
    .slice(0, RECENT)
    .map((commit) => places.ofCommit[commit]!)
    .filter((worked) => worked.includes(place))
    .map((worked) => worked.filter(counts).length)
    .toSorted((a, b) => a - b);
  return sizes[sizes.length >> 1]!;
}
