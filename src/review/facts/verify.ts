import { z } from "zod";
import { shortened } from "../../base/text/phrases.ts";
import { withoutComments } from "../../code/languages/comments.ts";
import { roleOf } from "../../code/repo/role.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import type { Scan } from "../../scan/schema.ts";
import {
  addressOf,
  BLOCKS,
  type Entry,
  Fact,
  groundOf,
  pathsOf,
  ROUND_BLOCKS,
  subjectOf,
} from "../entries.ts";
import { COMMAND_KEYS, type Dropped, ENTRYPOINT_KEYS } from "../schema.ts";
import { isFiller, withoutFiller } from "./filler.ts";
import { mentions } from "./mentions.ts";
import { type PathKind, pathResolver } from "./resolve-path.ts";
import { TESTS } from "./supported.ts";

type Reason = Dropped["reason"];

interface Checks {
  scan: Scan;
  placeOf: (written: string) => PathKind;
  /** A file's text without comments, which are no evidence. */
  textOf: (path: string) => string;
  /** Whether the scan found a variable, or any file that the review names has it. */
  knowsVariable: (name: string) => boolean;
  /** Records that one field was dropped from a fact that is otherwise kept. */
  dropPart: (subject: string, reason: Reason) => void;
}

const KEYS = new Map<string, readonly string[]>([
  ["commands", COMMAND_KEYS],
  ["entrypoints", ENTRYPOINT_KEYS],
]);

/** A plan may tell what a project is for, but not that it has any of these. */
const SAYS_IT_EXISTS = new Set<Entry["block"]>([
  "implemented",
  "api_surface",
  "integrations",
  "dependencies",
  "env_vars",
  "commands",
]);

/** Keeps the entries that the code supports, and says why each of the others was dropped. */
export async function verifyEntries(
  entries: readonly Entry[],
  snapshot: Snapshot,
  scan: Scan,
): Promise<{ verified: Entry[]; dropped: Dropped[] }> {
  const placeOf = pathResolver(snapshot);
  const placeInRound = pathResolver(snapshot, scan.prior_round?.files.removed.items);
  const named = entries.flatMap(({ fact }) => pathsOf(fact));
  const texts = await snapshot.read(named.flatMap((written) => placeOf(written).path ?? []));
  const codes = new Map<string, string>();
  for (const [path, text] of texts)
    if (typeof text === "string") codes.set(path, withoutComments(path, text));
  const textOf = (path: string): string => codes.get(path) ?? "";
  const knowsVariable = (variable: string): boolean =>
    scan.env_vars?.items.some(({ name }) => name === variable) ||
    [...texts.keys()].some((path) => mentions(textOf(path), variable));

  const verified = new Map<string, Entry>();
  const dropped: Dropped[] = [];
  for (const entry of entries) {
    const { block } = entry;
    const drop = (subject: string, reason: Reason): void => {
      dropped.push({
        block,
        subject: reason === "never_read" ? "" : shortened(subject, 160),
        reason,
      });
    };
    const fact = judge(entry, {
      scan,
      placeOf: ROUND_BLOCKS.has(block) ? placeInRound : placeOf,
      textOf,
      knowsVariable,
      dropPart: drop,
    });
    const kept = typeof fact === "string" ? undefined : underAllowedKey({ ...entry, fact });
    if (kept && !verified.has(addressOf(kept))) verified.set(addressOf(kept), kept);
    else drop(describe(entry.fact), typeof fact === "string" ? fact : "repeated");
  }
  return { verified: [...verified.values()], dropped };
}

function judge({ block, fact: given }: Entry, checks: Checks): Fact | Reason {
  if (isFiller(subjectOf(given))) return "filler";
  const { source, inferred_from, ...claim } = Fact.parse(withoutFiller(given));
  const ground = groundAmong({ source, inferred_from }, checks);
  if (typeof ground === "string") return ground;

  const fact: Fact = { ...claim, ...ground };
  const path = groundOf(fact)!;
  if (SAYS_IT_EXISTS.has(block) && roleOf(path) === "plan") return "only_planned";
  if (fact.path !== undefined) {
    const place = checks.placeOf(fact.path);
    if (place.path === undefined) return place.is;
    fact.path = place.path;
  }
  if (block === "implemented") fact.id = slugOf(fact.id ?? fact.name ?? "");
  if ("paths" in BLOCKS[block].fields) {
    fact.paths = [...new Set(existing(fact.paths ?? [], checks))];
    if (fact.paths.length === 0) fact.paths = [path];
  }
  if (!z.object(BLOCKS[block].fields).safeParse(fact).success) return "incomplete";

  if (block === "integrations") return withKnownParts(fact, checks);
  return TESTS[block]?.(fact, { path, text: checks.textOf(path) }, checks.scan) ?? fact;
}

/** Picks a fact's one evidence file: its source if that exists, else the file that it was inferred from. */
function groundAmong(grounds: Fact, { placeOf }: Checks): Fact | Reason {
  const places = (["source", "inferred_from"] as const).flatMap((field) => {
    const written = grounds[field];
    return written === undefined ? [] : [{ field, place: placeOf(written) }];
  });
  const file = places.find(({ place }) => place.is === "file");
  if (file) return { [file.field]: file.place.path };
  const problem = places[0]?.place.is;
  return problem === "missing_file" || problem === "never_read" ? problem : "no_file";
}

function existing(paths: string[], { placeOf, dropPart }: Checks): string[] {
  return paths.flatMap((written) => {
    const place = placeOf(written);
    if (place.path === undefined) dropPart(written, place.is);
    return place.path ?? [];
  });
}

/** Drops an integration's client module and variables if the code lacks them, and keeps the rest. */
function withKnownParts({ client_module, env_vars = [], ...fact }: Fact, checks: Checks): Fact {
  const [client] = existing(client_module === undefined ? [] : [client_module], checks);
  const variables = env_vars.filter((variable) => {
    const isKnown = checks.knowsVariable(variable);
    if (!isKnown) checks.dropPart(variable, "not_borne_out");
    return isKnown;
  });
  return {
    ...fact,
    ...(client !== undefined && { client_module: client }),
    ...(variables.length > 0 && { env_vars: variables }),
  };
}

/** A command or an entry point of a kind that has no key becomes a note. */
function underAllowedKey(entry: Entry): Entry {
  const { block, key, fact } = entry;
  if (key === undefined || KEYS.get(block)?.includes(key)) return entry;
  const { value, path, purpose, ...ground } = fact;
  const what = block === "commands" ? "Command" : "Entry point";
  const why = typeof purpose === "string" ? ` (${purpose})` : "";
  return {
    block: "other_notes",
    fact: { ...ground, text: `${what} ${key}: ${value ?? path}${why}` },
  };
}

function slugOf(text: string): string {
  return text
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}_.]+/gu, "-")
    .replaceAll(/^-|-$/g, "");
}

function describe(fact: Fact): string {
  const ground = groundOf(fact);
  return shortened(subjectOf(fact), 80) + (ground === undefined ? "" : ` [${ground}]`);
}
