import { z } from "zod";
import { isRecord, redactedJson } from "../../base/guard/redacted-json.ts";
import { oneLine } from "../../base/text/phrases.ts";
import { BLOCKS, isBlockName } from "../entries.ts";
import { isFiller } from "../facts/filler.ts";
import {
  COMMAND_KEYS,
  Contract,
  ENTRYPOINT_KEYS,
  FIELDS,
  IntegrationKind,
  SurfaceKind,
} from "../schema.ts";

/**
 * The bare review that a model gives. Its shape must be right, but any field of a fact may be
 * empty: one weak fact is dropped, and does not cost a second request.
 */

const fact = <Fields extends z.ZodRawShape>(fields: Fields) =>
  z.object({ ...fields, source: z.string(), inferred_from: z.string() }).partial();

/** Unknown keys are accepted, and later become notes. */
const keyed = (keys: readonly string[], item: z.ZodType) =>
  z.object(Object.fromEntries(keys.map((key) => [key, item.optional()]))).catchall(item);

const list = (fields: z.ZodRawShape) => z.array(fact(fields)).optional();

const Blocks = z.object({
  summary: z.string().refine((summary) => !isFiller(summary), "It must say what the project is."),
  existing_self_description: fact(FIELDS.quote).optional(),
  project_type: fact(FIELDS.value),
  languages: z.array(fact(FIELDS.named)),
  frameworks: z.array(fact(FIELDS.named)),
  build_system: fact(FIELDS.value),
  ui_summary: fact(FIELDS.value),
  commands: keyed(COMMAND_KEYS, fact(FIELDS.value)),
  entrypoints: keyed(ENTRYPOINT_KEYS, fact(FIELDS.place)),
  layout: list(FIELDS.place),
  walkthrough: list(FIELDS.text),
  load_bearing: list({ ...FIELDS.load_bearing, contract: Contract }),
  implemented: list(FIELDS.capability),
  integrations: list({ ...FIELDS.integration, kind: IntegrationKind.catch("other") }),
  api_surface: list({ ...FIELDS.endpoint, kind: SurfaceKind.catch("other") }),
  env_vars: list(FIELDS.named),
  dependencies: list(FIELDS.named),
  conventions: list(FIELDS.text),
  pipelines: list(FIELDS.named),
  notes: z.object({
    change_risks: list(FIELDS.text),
    security_observations: list(FIELDS.text),
    other_notes: list(FIELDS.text),
  }),
});

const LookUps = z.object({ look_up: z.array(z.string()).optional() });

const RoundBlocks = z.object({
  implemented: list({ ...FIELDS.capability, realizes: z.array(z.string()) }),
  prior_round_reconciliation: z
    .array(z.object({ package: z.string(), gap: z.string() }).partial())
    .optional(),
  unplanned_changes: list(FIELDS.unplanned),
  divergences: list(FIELDS.divergence),
});

export type Answer = z.infer<typeof Blocks> & z.infer<typeof LookUps> & z.infer<typeof RoundBlocks>;

/** What comes out is redacted, has one line to a string, and holds no empty field. */
export function answerSchema(asked: { mayLookUp: boolean; hasRound: boolean }): z.ZodType<Answer> {
  const blocks = asked.hasRound ? Blocks.extend(RoundBlocks.shape) : Blocks;
  return z.preprocess(tidied, asked.mayLookUp ? blocks.extend(LookUps.shape) : blocks);
}

/** A block that must be there may be empty, in whichever way the model writes that. */
function tidied(answer: unknown): unknown {
  if (!isRecord(answer)) return answer;
  return Object.fromEntries(
    Object.entries(answer).map(([name, block]) => [
      name,
      withoutEmpty(redactedJson(block)) ?? emptyBlock(name),
    ]),
  );
}

function emptyBlock(name: string): unknown {
  if (isBlockName(name)) return BLOCKS[name].shape === "list" ? [] : {};
  return name === "notes" ? {} : undefined;
}

function withoutEmpty(value: unknown): unknown {
  if (typeof value === "string") return oneLine(value) || undefined;
  if (Array.isArray(value)) {
    const items = value.map(withoutEmpty).filter((item) => item !== undefined);
    return items.length > 0 ? items : undefined;
  }
  if (!isRecord(value)) return value ?? undefined;
  const fields = Object.entries(value)
    .map(([key, inner]) => [oneLine(key), withoutEmpty(inner)] as const)
    .filter(([, inner]) => inner !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}
