import { groupBy, interleave, sum, uniqueBy } from "../../base/lists.ts";
import { withoutComments } from "../../code/languages/comments.ts";
import {
  type Declaring,
  declarationsIn,
  pattern,
  SCRIPT_FILES,
} from "../../code/languages/declaring.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import type { Graph } from "../graph.ts";
import { folderOf, foldersAbove, nameOf } from "../places.ts";
import type { Listing } from "../schema.ts";
import { byPlace, listingOf, type Model } from "./listing.ts";
import { historyOf } from "./migration-order.ts";
import { readSources } from "./read.ts";
import { endOfCall, type Source } from "./source.ts";

/** From an annotation to the name of the class that it marks. */
const TO_CLASS = String.raw`[^]{0,2000}?^(?:(?!abstract)[a-z]+ ){0,3}class (\w+)`;
const WITHIN_CLASS = String.raw`.*\n(?:(?:[ \t].*)?\n){0,60}?[ \t]+(?=\S)`;

const RULES: readonly Declaring[] = [
  { files: /\.prisma$/, pattern: pattern`^model (\w+) \{` },
  {
    files: SCRIPT_FILES,
    pattern: pattern`^(?:export )?const (\w+) = (?:sqlite|pg|mysql)Table\(|\b(?:mongoose\.model(?:<.{1,80}>)?|sequelize\.define)\(\s*["'](\w+)["'],`,
  },
  {
    files: /\.(?:java|kt|ts|php)$/,
    pattern: pattern`^(?:@Entity|#\[ORM\\Entity)\b${TO_CLASS}`,
  },
  {
    files: /\.py$/,
    pattern: pattern`^class (\w+)\((?:.*\btable=True|${WITHIN_CLASS}__tablename__\b)`,
  },
  // Django's fields tell a model, even if its base class is a package's.
  {
    files: /\.py$/,
    pattern: pattern`^class (\w+)\((?!.*\n(?:(?:[ \t].*)?\n)*?[ \t]+abstract = True)${WITHIN_CLASS}\w+ = models\.(?:\w+Field|ForeignKey)\(`,
  },
  { files: /\.cs$/, pattern: pattern`^[ \t]*public (?:virtual )?DbSet<(\w+)>` },
  { files: /\.ex$/, pattern: pattern`^[ \t]*schema "(\w+)" do` },
  { files: /\.rs$/, pattern: pattern`\btable! \{\s*(\w+)\s*[({]|#\[sea_orm\(table_name = "(\w+)"` },
  {
    files: /\.go$/,
    pattern: pattern`^type ([A-Z]\w*) struct \{${WITHIN_CLASS}(?:gorm\.Model\b|.*[\x60 ](?:gorm|xorm):".*(?:primary_?[kK]ey|\bpk\b))`,
  },
];

/** A struct needs no tag to be a table of GORM's, if it is migrated. */
const MIGRATES: Declaring = { files: /\.go$/, pattern: pattern`\.AutoMigrate\(` };
const STRUCT = /\b(?:(\w+)\.)?([A-Z]\w*)(?:\{\}|\))/g;

export const MODEL_RULES = [...RULES, MIGRATES];

/** What an ORM's models inherit from. */
const BASES: Record<string, RegExp> = {
  Python: /^(?:models|db)\.Model$/,
  Ruby: /^(?:ApplicationRecord|ActiveRecord::Base|Sequel::Model)$/,
  PHP: /^(?:Model|Authenticatable|Eloquent\w*)$/,
};
const PARENTS = /\bclass \S+?(?: extends | < |\()([\w:.,\\ ]+?)(?: implements | #|\)|$)/;
const ABSTRACT = /^(?:Base|Abstract)[A-Z]|(?:Base|Mixin)$|^(?:Model|ApplicationRecord)$/;
const MODELS_FOLDER = /(?:^|\/)(?:models?|entit(?:y|ies))$/i;
/** A project that supports several databases may spell each table once for each. */
const DRIVER =
  /(?<![a-z])(?:my_?sql|mariadb|postgres(?:ql)?|pg(?:sql)?|sqlite3?|mssql|sqlserver|oracle|cockroach(?:db)?)(?![a-z])/i;
const DRIVER_FOLDER = new RegExp(`/${DRIVER.source}(?:/.*)?$`, "i");
/** Reading is slow, and this many are enough to rank by. */
const MAX_IMPORTERS = 100;

export function modelsIn(path: string, code: string): Model[] {
  return declarationsIn(RULES, path, code)
    .filter(({ name }) => !ABSTRACT.test(name))
    .map(({ name, line }) => ({ name, path, line }));
}

/** The structs that are given to `AutoMigrate`, where they are defined. */
export function migratedModels(files: readonly Source[], graph: Graph): Model[] {
  const given = new Set<string>();
  for (const { path, code } of files) {
    let end = 0;
    for (const { offset } of declarationsIn([MIGRATES], path, code)) {
      if (offset < end) continue;
      end = endOfCall(code, offset);
      for (const [, from, name] of code.slice(offset, end).matchAll(STRUCT))
        given.add(`${from ?? folderOf(path)} ${name}`);
    }
  }
  return [...graph.product]
    .filter((path) => given.size > 0 && MIGRATES.files.test(path))
    .flatMap((path) => {
      const packages = [folderOf(path), nameOf(folderOf(path))];
      return graph.files
        .get(path)!
        .definitions.filter(({ signature }) => /\bstruct\b/.test(signature))
        .filter(({ name }) => packages.some((from) => given.has(`${from} ${name}`)))
        .map(({ name, line }) => ({ name, path, line }));
    });
}

/** The classes that inherit from an ORM's base, however indirectly. */
export function inheritedModels({ files, product, importsOf }: Graph): Model[] {
  const classes = [...product].flatMap((path) => {
    const { language, definitions } = files.get(path)!;
    const base = BASES[language];
    if (!base) return [];
    return definitions.flatMap(({ name, line, signature }) => {
      const parents = PARENTS.exec(signature)?.[1]!.split(/, ?/);
      return parents ? [{ name, path, line, signature, language, parents, base }] : [];
    });
  });
  const models = new Set(classes.filter(({ parents, base }) => parents.some((p) => base.test(p))));
  const extended = new Set<object>();
  for (const model of models)
    for (const heir of classes) {
      if (!heir.parents.includes(model.name)) continue;
      if (heir.path !== model.path && !importsOf(heir.path).includes(model.path)) continue;
      models.add(heir);
      extended.add(model);
    }
  // Django marks an abstract model in its body, so there any that is extended is left out.
  return [...models]
    .filter(({ name, signature }) => !ABSTRACT.test(name) && !signature.startsWith("abstract "))
    .filter((model) => model.language !== "Python" || !extended.has(model))
    .map(({ name, path, line }) => ({ name, path, line }));
}

/** A model matters as much as code uses it: by queries, its file's importers, or in a shared file by mentions. */
export async function modelsListing(
  found: readonly Model[],
  snapshot: Snapshot,
  graph: Graph,
): Promise<Listing> {
  const models = new Set(
    uniqueBy(found, ({ name, path }) => {
      const place = DRIVER.test(path) ? historyOf(path).replace(DRIVER, "*") : path;
      return `${place} ${name}`;
    }),
  );
  const mentions = await mentionsOf(models, snapshot, graph);
  const weightOf = (model: Model): number =>
    1 + (model.queries ?? mentions.get(model) ?? graph.consumersOf(model.path).length);

  const folders = new Set(found.map(({ path }) => historyOf(path)));
  const drivers = groupBy(folders, (folder) => folder.replace(DRIVER_FOLDER, ""));
  // The folders of several databases belong together, and so do models with those above them.
  const outermost = (path: string): string => {
    const shared = historyOf(path).replace(DRIVER_FOLDER, "");
    if (drivers.get(shared)!.length > 1) return shared;
    const isModels = (above: string): boolean => MODELS_FOLDER.test(above) && folders.has(above);
    return foldersAbove(path).findLast(isModels) ?? historyOf(path);
  };
  const places = byPlace(found, outermost, 2).flatMap(([place, all]): [string, Model[]][] => {
    const kept = all.filter((model) => models.has(model));
    return kept.length > 0 ? [[place, kept]] : [];
  });
  return listingOf(places, weightOf);
}

/** How often each model that shares its file is named there, and by the code that imports that file. */
async function mentionsOf(
  models: Iterable<Model>,
  snapshot: Snapshot,
  graph: Graph,
): Promise<Map<Model, number>> {
  const shared = [...groupBy(models, ({ path }) => path)].filter(([, all]) => all.length > 1);
  const importers = shared.map(([path]) =>
    graph.consumersOf(path).filter((other) => graph.product.has(other)),
  );
  const paths = [...shared.map(([path]) => path), ...interleave(importers).slice(0, MAX_IMPORTERS)];
  const files = await readSources(snapshot, paths, withoutComments);
  const linesOf = new Map(files.map(({ path, lines }) => [path, lines]));
  const wordsIn = new Map(files.map(({ path, code }) => [path, byWord(wordsOf(code))]));
  return new Map(
    shared.flatMap(([path, all], index) => {
      // What a model says of itself is no use of it.
      const starts = new Map(all.map(({ line, name }) => [line - 1, name]));
      let within: string | undefined;
      const own = (linesOf.get(path) ?? []).flatMap((text, at) => {
        within = starts.get(at) ?? (/^[\w@]/.test(text) ? undefined : within);
        return wordsOf(text).filter((word) => word !== within);
      });
      const places = [byWord(own), ...importers[index]!.flatMap((each) => wordsIn.get(each) ?? [])];
      return all.map(
        (model) => [model, sum(places, (words) => words.get(model.name)?.length ?? 0)] as const,
      );
    }),
  );
}

const byWord = (words: string[]): Map<string, string[]> => groupBy(words, (word) => word);
const wordsOf = (text: string): string[] => text.match(/\w+/g) ?? [];
