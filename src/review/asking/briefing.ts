import { quotedPath, quotedText } from "../../base/guard/quoting.ts";
import { remembered, sum } from "../../base/lists.ts";
import { counted, oneLine, shortened } from "../../base/text/phrases.ts";
import type { Block, Capped, EntryPoint, Listing, Scan } from "../../scan/schema.ts";
import { type Entry, judgementIn } from "../entries.ts";
import { outlineOf } from "../outline.ts";
import { isTouched } from "../rescan/changed-paths.ts";

/** The parts of a prompt that code writes. All that a repository supplied is quoted. */

export type PromptSection = [heading: string, body: string];

/** In characters, so that no repository and no committed review can swell a prompt. */
const MAX_LIST = 2400;
const MAX_VARIABLES = 2000;
const MAX_NAMES = 450;
const NAMES_EACH = 12;
const MAX_REVIEW = 100_000;

export function measurements(scan: Scan): PromptSection[] {
  const { inventory, graph, commands, data_model, cli_commands, env_vars, folder } = scan;
  const languages = inventory?.languages.filter(({ is_code }) => is_code) ?? [];
  const candidates = (graph?.load_bearing ?? []).map(
    ({ path, fan_in, fan_in_through_index: more }) =>
      `> ${quotedPath(path)}: used by ${counted(fan_in, "file")}${more ? `, and up to ${more} more through its index` : ""}`,
  );
  const tasks = commands?.items.map(
    ({ source, commands: { items } }) => `${source}: ${items.map(({ run }) => run).join("; ")}`,
  );
  return [
    ["Only this folder of the repository was read", folder === undefined ? "" : quotedPath(folder)],
    [
      "Measured: languages",
      listed(languages.map(({ name, lines }) => `${name}: ${counted(lines, "line")}`)),
    ],
    ["Measured: entry points", waysIn(graph?.entry_points)],
    ["Measured: load-bearing candidates", candidates.join("\n") || "There are none."],
    ["Measured: declared commands, each run in its file's folder", listed(tasks ?? [])],
    ["Measured: the data model", namesByPlace(data_model)],
    ["Measured: commands of its own programs", namesByPlace(cli_commands)],
    ["Measured: environment variables, after a file that reads them", variablesByFile(env_vars)],
  ];
}

/** Scripts and settings are listed only where there is nothing else. */
function waysIn({ items, cut }: Capped<EntryPoint> = { items: [], cut: 0 }): string {
  const main = items.filter(({ kind }) => kind !== "script" && kind !== "settings");
  const shown = main.length > 0 ? main : items;
  return listed(
    shown.map(({ path, kind, why }) => `${path}: ${kind}, ${why}`),
    cut + items.length - shown.length,
  );
}

function namesByPlace(listing: Listing | undefined): string {
  const places = listing?.items.map(({ path, names: { items, cut } }) => {
    const names = items.slice(0, NAMES_EACH).map(({ name }) => name);
    return `${path}: ${names.join(", ")}${names.length < items.length + cut ? ", …" : ""}`;
  });
  return listed(places ?? [], listing?.cut, MAX_NAMES);
}

/** Each file is named once, which leaves room for most of the names. The least important are cut. */
function variablesByFile(
  { items, cut, computed_in }: Block<"env_vars"> = { items: [], cut: 0 },
): string {
  const byFile = new Map<string, string[]>();
  let room = MAX_VARIABLES;
  for (const { name, files } of items) {
    const [file = ""] = files.items;
    room -= name.length + 1 + (byFile.has(file) ? 0 : file.length);
    if (room < 0) break;
    remembered(byFile, file, () => []).push(name);
  }
  const kept = sum(byFile.values(), ({ length }) => length);
  const lines = Array.from(
    byFile,
    ([file, names]) => `> ${oneLine(`${file}: ${names.join(" ")}`)}`,
  );
  const unknown = computed_in?.items.map(
    (file) => `> ${quotedPath(file)}: may read others, by names worked out at run time`,
  );
  return withCut([...lines, ...(unknown ?? [])], items.length - kept + cut);
}

export function changes({ delta }: Scan): PromptSection[] {
  if (delta === undefined) return [];
  const paths = (["added", "changed", "removed"] as const).flatMap((how) =>
    delta.files[how].map((path) => `> ${how} ${quotedPath(path)}`),
  );
  return [
    ["Changed paths", paths.join("\n")],
    [
      "Changed signatures",
      capped(delta.signatures, ({ path, added = [], removed = [] }) =>
        [
          path,
          ...added.map((line) => `new: ${line}`),
          ...removed.map((line) => `gone: ${line}`),
        ].join(" | "),
      ),
    ],
    [
      "Changed dependencies",
      capped(
        delta.dependencies,
        ({ source, name, change, to = "" }) => `${source}: ${change} ${name} ${to}`,
      ),
    ],
  ];
}

/** With the answer's own field names, so that an entry can be copied word for word. */
export function reviewAsText(summary: string, entries: Entry[], changed: string[] = []): string {
  const lines = entries.flatMap(({ block, key, fact }, at) => [
    ...(entries[at - 1]?.block === block ? [] : ["", `${block}:`]),
    ...outlineOf({
      key,
      ...judgementIn(fact),
      files_changed: isTouched(fact, changed) ? "yes" : "",
    }).map((line, row) => (row === 0 ? "- " : "  ") + line),
  ]);
  return quotedText([...outlineOf({ summary }), ...lines].join("\n"), MAX_REVIEW);
}

export function capped<Item>(
  list: Capped<Item> | undefined,
  describe: (item: Item) => string,
): string {
  return listed(list?.items.map(describe) ?? [], list?.cut);
}

export function listed(items: string[], alreadyCut = 0, limit = MAX_LIST): string {
  let room = limit;
  const lines = items
    .map((item) => `> ${shortened(oneLine(item), 400)}`)
    .filter((line) => (room -= line.length) >= 0);
  return withCut(lines, items.length - lines.length + alreadyCut);
}

function withCut(lines: string[], cut: number): string {
  return [...lines, ...(cut > 0 ? [`(${counted(cut, "more", "more")} left out)`] : [])].join("\n");
}
