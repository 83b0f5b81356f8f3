import { counted, oneLine } from "../../base/text/phrases.ts";
import { type BlockName, entriesOf, type Entry, isBlockName } from "../entries.ts";
import { leavesOf } from "../outline.ts";
import type { Envelope } from "../schema.ts";

/** A review made ready to print, for the terminal and for Markdown alike. Every string is one line. */

export interface Item {
  /** What it is called. */
  head?: string;
  /** Its kind or its status. */
  tag?: string;
  body?: string;
  /** The body is a command. */
  isCode?: boolean;
  /** The file that it rests on. */
  ground?: string;
  details?: [label: string, text: string][];
}

export interface Section {
  title: string;
  guidance: string;
  /** Who wrote it. */
  by: "model" | "measured" | "people";
  /** The first of the blocks that it shows. */
  block?: BlockName;
  isOrdered?: boolean;
  items: Item[];
}

export type SectionOf = (envelope: Envelope) => Section;

/** A section of the model's, made of these blocks. */
export function judged(title: string, guidance: string, ...blocks: BlockName[]): SectionOf {
  return ({ review }) => {
    const entries = entriesOf(review);
    const items = blocks.flatMap((name) =>
      entries.filter(({ block }) => block === name).map(itemOf),
    );
    return {
      title,
      guidance,
      by: "model",
      block: blocks[0],
      isOrdered: blocks[0] === "walkthrough",
      items,
    };
  };
}

const HEADS: Partial<Record<BlockName, string>> = {
  existing_self_description: "In its own words",
  project_type: "Kind",
  build_system: "Built with",
  ui_summary: "Interface",
};

const LABELS = new Map([
  ["contract.takes", "takes"],
  ["contract.gives", "gives"],
  ["contract.keeps_true", "keeps true"],
  ["contract.affects", "affects"],
  ["consumers", "consumers (measured)"],
  ["client_module", "client"],
  ["env_vars", "variables"],
]);

/** Fills the item's head, tag and body from the fact's fields, in order of preference. The rest become details. */
function itemOf({ block, key, fact }: Entry): Item {
  const left = new Map(Object.entries(fact));
  function take(...fields: string[]): string | undefined {
    const field = fields.find((name) => ["string", "number"].includes(typeof left.get(name)));
    if (field === undefined) return undefined;
    const value = oneLine(String(left.get(field)));
    left.delete(field);
    return value;
  }

  const head =
    block === "entrypoints" ? take("path") : (HEADS[block] ?? key ?? take("name", "path", "area"));
  const count = take("consumer_count");
  const tag =
    block === "entrypoints"
      ? key
      : (take("status", "kind") ??
        (count && `measured: used by ${counted(Number(count), "file")}`));
  const body =
    block === "divergences"
      ? `${take("planned") ?? "Nothing planned"} → ${take("found") ?? "nothing built"}`
      : take("value", "text", "quote", "description", "role", "purpose", "summary");
  const source = take("source");
  const line = source === undefined ? undefined : take("line");
  const deducedFrom = source === undefined ? take("inferred_from") : undefined;
  const ground = source
    ? source + (line ? `:${line}` : "")
    : deducedFrom && `inferred from ${deducedFrom}`;

  const details = leavesOf(Object.fromEntries(left)).map(([label, text]): [string, string] => [
    LABELS.get(label) ?? label,
    text,
  ]);
  return { head, tag, body, isCode: block === "commands", ground, details };
}

export const summary: SectionOf = (envelope) => {
  const section = judged(
    "What it is",
    "Start here.",
    "existing_self_description",
    "project_type",
    "ui_summary",
    "build_system",
  )(envelope);
  const { is_software_project, summary: text } = envelope.review;
  return {
    ...section,
    by: is_software_project ? "model" : "measured",
    items: [{ body: oneLine(text) }, ...section.items],
  };
};

const OWN_FIELDS = new Set([
  "is_software_project",
  "summary",
  "notes",
  "prior_round_reconciliation",
  "provenance",
]);

/** Blocks that a later version or a person added. */
export const unknownBlocks: SectionOf = ({ review }) => {
  const notes = review.is_software_project ? review.notes : {};
  const unknown = { ...unknownIn(review), notes: unknownIn(notes) };
  return {
    title: "Also in the review",
    guidance: "Fields that this version does not know, as they stand in the file.",
    by: "model",
    items: leavesOf(unknown).map(([head, body]) => ({ head, body })),
  };
};

function unknownIn(fields: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(fields).filter(([name]) => !isBlockName(name) && !OWN_FIELDS.has(name)),
  );
}
