import { sum } from "../../base/lists.ts";
import { counted } from "../../base/text/phrases.ts";
import { UNKNOWN } from "../../code/languages/route-paths.ts";
import type { Listing, Scan } from "../schema.ts";
import { listed, type Section } from "./section.ts";

type Place = Listing["items"][number];

const MAX = { places: 4, names: 8 };
const NOT_WHOLE = "A resource counts as one. A wrapper or a config file may register more.";

export function surfaceSections({
  data_model,
  routes,
  cli_commands,
}: Scan): (Section | undefined)[] {
  const stored =
    data_model && listingSection("Data model", data_model, entitiesIn, ([first]) => first);
  const unread =
    data_model?.unread_sql &&
    `${counted(data_model.unread_sql, "SQL file")} may declare tables, but SQL is read only after \`groundplan config add allow PATTERN\`.`;
  return [
    stored && { ...stored, note: [stored.note, unread].filter(Boolean).join(" ") },
    routes && routesSection(routes),
    cli_commands && listingSection("Command line", cli_commands, commandsIn),
  ];
}

function routesSection(routes: Listing): Section {
  const section = listingSection("Declared routes", routes, routesIn);
  const isPartial = section.rows.some((row) => row.join().includes(UNKNOWN));
  const legend = isPartial ? `${UNKNOWN}/ is a prefix that could not be worked out.` : "";
  return { ...section, note: [section.note, NOT_WHOLE, legend].filter(Boolean).join(" ") };
}

const total = (places: Place[]): number => sum(places, ({ count }) => count);
const entitiesIn = (places: Place[]): string => counted(total(places), "entity", "entities");
const routesIn = (places: Place[]): string => counted(total(places), "route");

/** Subcommands are not named, so they are not counted. Flags come last in a place. */
function commandsIn(places: Place[]): string {
  const all = sum(places, ({ names }) => names.items.length + names.cut);
  const flags = sum(places, ({ names: { items, cut } }) => {
    const shown = items.filter(({ name }) => name.startsWith("-")).length;
    return shown > 0 ? shown + cut : 0;
  });
  return [all > flags && counted(all - flags, "command"), flags > 0 && counted(flags, "flag")]
    .filter(Boolean)
    .join(", ");
}

/** `lineOf` picks the line that a file is cited by, from those of its names. */
function listingSection(
  title: string,
  { items, cut }: Listing,
  countOf: (places: Place[]) => string,
  lineOf = (lines: number[]): number | undefined => Math.min(...lines),
): Section {
  const rows = items.slice(0, MAX.places).map((place) => {
    const { path, names } = place;
    const lines = names.items.map(({ line }) => line);
    return [
      path.endsWith("/") || lines.length === 0 ? path : `${path}:${lineOf(lines)}`,
      countOf([place]),
      listed(
        names.items.map(({ name }) => name),
        MAX.names,
        names.cut,
      ),
    ];
  });
  const rest = items.slice(MAX.places);
  const note = rest.length > 0 ? `And ${cut > 0 ? "over " : ""}${countOf(rest)} elsewhere.` : "";
  return { title, columns: ["Declared in", "Count", "Main ones"], rows, note };
}
