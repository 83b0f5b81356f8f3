import { z } from "zod";
import { isRecord } from "../base/guard/redacted-json.ts";
import { FIELDS } from "./schema.ts";

/**
 * A review as one flat list of entries, so that verifying, carrying, comparing and showing are
 * each written once. A new block is one line here and one in the schema.
 */

interface Block {
  /** One fact, facts under fixed keys, or a list of them. */
  shape: "one" | "keyed" | "list";
  fields: z.ZodRawShape;
  isNote?: true;
}

export const BLOCKS = {
  existing_self_description: { shape: "one", fields: FIELDS.quote },
  project_type: { shape: "one", fields: FIELDS.value },
  languages: { shape: "list", fields: FIELDS.named },
  frameworks: { shape: "list", fields: FIELDS.named },
  build_system: { shape: "one", fields: FIELDS.value },
  ui_summary: { shape: "one", fields: FIELDS.value },
  commands: { shape: "keyed", fields: FIELDS.value },
  entrypoints: { shape: "keyed", fields: FIELDS.place },
  layout: { shape: "list", fields: FIELDS.place },
  walkthrough: { shape: "list", fields: FIELDS.text },
  load_bearing: { shape: "list", fields: FIELDS.load_bearing },
  implemented: { shape: "list", fields: FIELDS.capability },
  integrations: { shape: "list", fields: FIELDS.integration },
  api_surface: { shape: "list", fields: FIELDS.endpoint },
  env_vars: { shape: "list", fields: FIELDS.named },
  dependencies: { shape: "list", fields: FIELDS.named },
  conventions: { shape: "list", fields: FIELDS.text },
  pipelines: { shape: "list", fields: FIELDS.named },
  unplanned_changes: { shape: "list", fields: FIELDS.unplanned },
  divergences: { shape: "list", fields: FIELDS.divergence },
  change_risks: { shape: "list", fields: FIELDS.text, isNote: true },
  security_observations: { shape: "list", fields: FIELDS.text, isNote: true },
  other_notes: { shape: "list", fields: FIELDS.text, isNote: true },
} as const satisfies Record<string, Block>;

export type BlockName = keyof typeof BLOCKS;

/** These tell what happened since the last round, so they may name a file that was removed. */
export const ROUND_BLOCKS = new Set<BlockName>(["unplanned_changes", "divergences"]);

export function isBlockName(name: string): name is BlockName {
  return Object.hasOwn(BLOCKS, name);
}

const BLOCK_NAMES = Object.keys(BLOCKS).filter(isBlockName);

const text = z.string().optional().catch(undefined);
const texts = z.array(z.string()).optional().catch(undefined);

/** The fields that code looks at, whatever the block. All others pass through. */
export const Fact = z.looseObject({
  id: text,
  name: text,
  path: text,
  value: text,
  text,
  quote: text,
  paths: texts,
  client_module: text,
  env_vars: texts,
  realizes: texts,
  area: text,
  planned: text.nullable(),
  found: text.nullable(),
  source: text,
  inferred_from: text,
});

export type Fact = z.infer<typeof Fact>;

export interface Entry {
  block: BlockName;
  /** Its key, in a keyed block. */
  key?: string;
  fact: Fact;
}

/** The entries of a stored review, or of a model's answer. */
export function entriesOf(review: Record<string, unknown>): Entry[] {
  return BLOCK_NAMES.flatMap((block): Entry[] => {
    const { shape, isNote }: Block = BLOCKS[block];
    const holder = isNote ? review.notes : review;
    const held = isRecord(holder) ? holder[block] : undefined;
    if (Array.isArray(held)) return held.map((fact) => ({ block, fact: Fact.parse(fact) }));
    if (!isRecord(held) || Object.keys(held).length === 0) return [];
    if (shape === "one") return [{ block, fact: Fact.parse(held) }];
    return Object.entries(held).map(([key, fact]) => ({ block, key, fact: Fact.parse(fact) }));
  });
}

const REQUIRED_WHEN_EMPTY = {
  project_type: null,
  languages: [],
  frameworks: [],
  build_system: null,
  ui_summary: null,
  commands: {},
  entrypoints: {},
};

/** The blocks of a review that holds these entries. An empty block is left out, unless required. */
export function blocksOf(entries: readonly Entry[]): Record<string, unknown> {
  const notes: Record<string, unknown> = {};
  const blocks: Record<string, unknown> = { ...REQUIRED_WHEN_EMPTY, notes };
  for (const name of BLOCK_NAMES) {
    const { shape, isNote }: Block = BLOCKS[name];
    const own = entries.filter(({ block }) => block === name);
    if (own.length === 0) continue;
    const inOrderOfKey = own.toSorted((a, b) => (addressOf(a) < addressOf(b) ? -1 : 1));
    (isNote ? notes : blocks)[name] = {
      one: own[0]!.fact,
      keyed: Object.fromEntries(inOrderOfKey.map(({ key = "", fact }) => [key, fact])),
      list: own.map(({ fact }) => fact),
    }[shape];
  }
  return blocks;
}

/** What tells an entry from the others of its block, from one review to the next. */
export function addressOf({ block, key, fact }: Entry): string {
  if (BLOCKS[block].shape === "one") return block;
  return `${block}: ${key ?? fact.id ?? subjectOf(fact)}`;
}

/** What a fact is about, in its own words. */
export function subjectOf(fact: Fact): string {
  const { name, path, value, text: said, quote, area, planned, found } = fact;
  return name ?? path ?? value ?? said ?? quote ?? area ?? found ?? planned ?? "";
}

/** The file that is a fact's evidence. */
export function groundOf({ source, inferred_from }: Fact): string | undefined {
  return source ?? inferred_from;
}

/** Every file and folder that a fact names. */
export function pathsOf({
  source,
  inferred_from,
  path,
  client_module,
  paths = [],
}: Fact): string[] {
  return [source, inferred_from, path, client_module, ...paths].filter((one) => one !== undefined);
}

const MEASURED_FIELDS = new Set(["consumers", "consumer_count", "line", "removed", "out_of_round"]);

/** A fact with only the fields that the model wrote. */
export function judgementIn(fact: Fact): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fact).filter(
      ([field, value]) => value !== undefined && !MEASURED_FIELDS.has(field),
    ),
  );
}
