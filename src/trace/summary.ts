import { groupBy, uniqueBy } from "../base/lists.ts";
import { counted } from "../base/text/phrases.ts";
import type { Layer } from "../code/languages/layers.ts";
import { fullPath, ownPath, type Repositories } from "../code/repo/full-path.ts";
import { isOwnWork, type Role, roleOf } from "../code/repo/role.ts";
import { lineWeight } from "../find/spans.ts";
import type { Place, Subject } from "./place.ts";
import { spellingsOf } from "./spellings.ts";
import { bareName } from "./subjects.ts";

/** A trace cut down to one screen. Every face draws this, so all of them fold it the same way. */
export interface TraceSummary {
  rows: TraceRow[];
  /** Other definitions of the same name, which the rows leave out with their uses. */
  namesakes: { place: Place; files: number }[];
}

export interface TraceRow {
  title: "Label" | "Interface" | "API" | "Setting" | "Model" | "Logic" | "Migration" | "Docs";
  layer: Layer;
  /** The most telling line of each of the most telling files. `others` is how many more it has. */
  shown: { place: Place; others: number }[];
  /** The files that have no line shown, and those that are only counted. Empty if there are none. */
  rest: string;
}

type Places = Pick<Subject, "definitions" | "uses"> & { subject?: string };

/** In the order in which a change travels: from what a user reads to what is stored. Tests are listed apart. */
const ROWS: readonly [title: TraceRow["title"], layer: Layer, isMigration?: boolean][] = [
  ["Label", "text"],
  ["Interface", "ui"],
  ["API", "api"],
  ["Setting", "setting"],
  ["Model", "storage", false],
  ["Logic", "logic"],
  ["Migration", "storage", true],
  ["Docs", "docs"],
];
const MAX_NAMED = 4;
const CONTROL = /\b(?:input|check_?box|select|toggle|switch|formfield|label|on_?change)\b/i;
const DECIDES = /\b(?:if|unless|when|where|return|filter)\b|&&|\|\|| \? /;

/** Places that have full paths come with their `repositories`. */
export function summarizeTrace(
  places: Places & Repositories,
  filesPerRow: number,
  docsFiles = 0,
): TraceSummary {
  const pathIn = ({ path }: Place): string => ownPath(places, path);
  const { own, namesakes } = withoutNamesakes(places);
  const definitions = new Set(places.definitions);
  const weigh = (place: Place): number =>
    (1 +
      3 * Number(definitions.has(place)) +
      Number(DECIDES.test(place.quote)) +
      4 * Number(isControl(place) || place.via !== undefined)) *
    (place.in_comment ? 0.1 : lineWeight(place.quote));

  const rows = ROWS.flatMap(([title, layer, isMigration]) => {
    const inRow = own.filter(
      (place) =>
        place.layer === layer &&
        (isMigration === undefined || isMigration === migrates(pathIn(place))),
    );
    const files = bestOfEachFile(inRow, weigh);
    return files.length > 0
      ? [
          {
            title,
            layer,
            ...folded(files, layer === "docs" ? docsFiles : filesPerRow, (place) =>
              roleOf(pathIn(place)),
            ),
          },
        ]
      : [];
  });
  return { rows, namesakes };
}

/** Where a user sets it. */
function isControl({ layer, quote }: Place): boolean {
  return layer === "ui" && CONTROL.test(quote);
}

function migrates(path: string): boolean {
  return /migrat/i.test(path) || roleOf(path) === "migration";
}

function bestOfEachFile(places: Place[], weigh: (place: Place) => number): TraceRow["shown"] {
  const files = new Map<string, { best: Place; weight: number; count: number }>();
  for (const place of places) {
    const [known, weight] = [files.get(fullPath(place)), weigh(place)];
    const best = known && known.weight >= weight ? known : { best: place, weight };
    files.set(fullPath(place), { ...best, count: (known?.count ?? 0) + 1 });
  }
  return [...files.values()]
    .toSorted((a, b) => b.weight - a.weight || b.count - a.count)
    .map(({ best, count }) => ({ place: best, others: count - 1 }));
}

function folded(
  files: TraceRow["shown"],
  limit: number,
  role: (place: Place) => Role,
): Pick<TraceRow, "shown" | "rest"> {
  const translations = files.filter(({ place }) => role(place) === "translation");
  const copies = files.filter(({ place }) => !isOwnWork(role(place)));
  const original = files.filter((file) => !translations.includes(file) && !copies.includes(file));
  const named = original.slice(limit, limit + MAX_NAMED);
  const unnamed = original.length - limit - named.length;
  const rest = [
    ...named.map(({ place }) => `${fullPath(place)}:${place.start}`),
    unnamed > 0 && counted(unnamed, "more file"),
    translations.length > 0 && counted(translations.length, "translation"),
    copies.length > 0 && counted(copies.length, "generated, vendored or plan file"),
  ];
  return { shown: original.slice(0, limit), rest: rest.filter(Boolean).join(", ") };
}

/**
 * Of several things with one name, the one that the most files use is taken to be meant, in each
 * repository. Another spelling is no rival: it is usually the same thing in another layer.
 */
function withoutNamesakes({ subject = "", definitions, uses }: Places): Pick<
  TraceSummary,
  "namesakes"
> & {
  own: Place[];
} {
  const { whole } = spellingsOf(bareName(subject));
  const homeOf = ({ repository, defined_in }: Place): string =>
    defined_in === undefined ? "" : fullPath({ repository, path: defined_in });
  const users = groupBy(
    uniqueBy(uses, (place) => `${homeOf(place)}\n${fullPath(place)}`),
    homeOf,
  );
  const byUse = definitions
    .filter(({ path, defined_in }) => defined_in === path)
    .map((place) => ({ place, files: users.get(fullPath(place))?.length ?? 0 }))
    .toSorted((a, b) => b.files - a.files);
  const meant = new Set(
    uniqueBy(byUse, ({ place }) => `${place.repository} ${place.quote.match(whole)?.[0]}`).map(
      ({ place }) => fullPath(place),
    ),
  );
  const namesakes = uniqueBy(byUse, ({ place }) => fullPath(place)).filter(
    ({ place }) => !meant.has(fullPath(place)),
  );
  const others = new Set(namesakes.map(({ place }) => fullPath(place)));
  const own = [...definitions, ...uses].filter((place) => !others.has(homeOf(place)));
  return { own, namesakes };
}
