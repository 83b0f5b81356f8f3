import { z } from "zod";
import { ENTRY_KINDS } from "../code/languages/manifests/declared.ts";
import { capped, Count, Paths } from "./capped.ts";
import { DependencyChange, PlanDrift, PriorRound } from "./rounds/schema.ts";

/**
 * What a scan measured. It is committed inside code_review.json, so it holds no path of this
 * machine and no time, and every list that grows with the repository is capped.
 */

const Inventory = z.strictObject({
  /** Whether there is any code at all. */
  is_software: z.boolean(),
  files: Count,
  lines: Count,
  /** Most lines first. Vendored and generated files, and the docs' own code, are left out. */
  languages: z.array(
    z.strictObject({
      name: z.string(),
      is_code: z.boolean(),
      /** There is no parser for it, so its files have no edges. */
      imports_followed: z.literal(false).optional(),
      files: Count,
      lines: Count,
    }),
  ),
  /** Files by what they are for: source, test, docs and so on. */
  roles: z.record(z.string(), Count),
  /** Folders that hold somebody else's licence, or mostly such folders. Their code counts as vendored. */
  copied: Paths.optional(),
  /** Generated files of code. The role counts lockfiles and pictures too. */
  generated_code: Count.optional(),
  /** Files that were not read, by reason. */
  skipped: z.record(z.string(), Count),
  /** Files with bytes that fit neither UTF-8 nor the encoding that was named. Their ASCII was read. */
  not_utf8: Count.optional(),
  /** Files that were read, but did not parse in full. */
  problems: capped(z.strictObject({ path: z.string(), problem: z.string() })),
});

const Git = z.strictObject({
  commit: z.string().nullable(),
  branch: z.string().nullable(),
  dirty: z.boolean(),
  /** How many of the latest commits were counted. Null if git could not list them. */
  commits_read: Count.nullable(),
  most_touched: z.array(z.strictObject({ path: z.string(), commits: Count })),
});

const EntryPoint = z.strictObject({
  path: z.string(),
  kind: z.enum(ENTRY_KINDS),
  /** Such as "bin in package.json". */
  why: z.string(),
  /** How many other files it reaches through imports, those of types aside. */
  reaches: Count,
});

const LoadBearing = z.strictObject({
  path: z.string(),
  fan_in: Count,
  /** How many more files import an index file that re-exports this one. */
  fan_in_through_index: Count.optional(),
  fan_out: Count,
  /** Whether an entry point reaches it. */
  reached: z.boolean(),
  consumers: Paths,
});

const Module = z.strictObject({
  /** A folder, or "." for the root. A file belongs to the deepest module above it. */
  path: z.string(),
  files: Count,
  lines: Count,
  /** How many edges run from its files to each other module's. */
  imports: z.record(z.string(), Count),
});

const Graph = z.strictObject({
  files: Count,
  edge_count: Count,
  /** How many files an entry point reaches, those included. */
  reached: Count,
  entry_points: capped(EntryPoint),
  load_bearing: z.array(LoadBearing),
  highest_fan_out: z.array(z.strictObject({ path: z.string(), fan_out: Count })),
  modules: capped(Module),
  outside_packages: capped(z.strictObject({ name: z.string(), files: Count })),
  unresolved: capped(z.strictObject({ path: z.string(), specifier: z.string() })),
  /** Every `[from, to]`. Only there when asked for. */
  edges: z.array(z.tuple([z.string(), z.string()])).optional(),
});

/** Where something is declared, the most important first. */
const Listing = capped(
  z.strictObject({
    /** A file, or a folder and a slash. */
    path: z.string(),
    count: Count,
    /** Each with the first declaration of those that it counts. */
    names: capped(
      z.strictObject({ name: z.string(), path: z.string(), line: Count, count: Count }),
    ),
  }),
);

const FileSignatures = z.strictObject({
  path: z.string(),
  definitions: capped(
    z.strictObject({ line: Count, signature: z.string(), doc: z.string().optional() }),
  ),
});

/** Names, each with the version as it is written, or "". */
const Versions = z.record(z.string(), z.string());

const Package = z.strictObject({
  /** The manifest. */
  source: z.string(),
  ecosystem: z.string(),
  name: z.string().optional(),
  description: z.string().optional(),
  runtime: Versions,
  /** For development, tests or the build, or optional. */
  development: Versions,
  cut: Count,
});

const Commands = z.strictObject({
  source: z.string(),
  /** `run` is what to type in the source's package, and `does` the start of what that runs. */
  commands: capped(z.strictObject({ run: z.string(), does: z.string() })),
});

const Pipeline = z.strictObject({
  source: z.string(),
  kind: z.enum(["ci", "deployment"]),
  /** Such as "GitHub Actions" or "Docker Compose". */
  system: z.string(),
  name: z.string().optional(),
  triggers: z.array(z.string()),
  /** Jobs, services, stages or processes. */
  jobs: capped(z.strictObject({ name: z.string(), does: z.string() })),
});

const TIERS = ["A", "B", "C", "D"] as const;

const Coverage = z.strictObject({
  budget: Count,
  tokens: Count,
  /** Files in the graph, and how many of them were shown in any form. */
  source_files: Count,
  source_files_shown: Count,
  /** In the order of the evidence. Earlier releases showed some files twice. */
  shown: z.array(
    z.strictObject({
      path: z.string(),
      tier: z.enum(TIERS),
      form: z.enum(["whole", "head", "signatures", "head_and_signatures", "routes", "functions"]),
      lines_shown: Count,
      lines: Count,
    }),
  ),
});

const Producer = z.strictObject({
  name: z.string(),
  version: z.string(),
  /** Two scans measured in the same way if this is the same. */
  extractor: z.string(),
});

const Digests = z.strictObject({
  /** The same for the same files, committed or not. */
  tree: z.string(),
  /** Short digests of each file's text and signatures, packed as digests.ts describes. */
  files: z.record(z.string(), z.string()),
});

const Baseline = z.strictObject({
  commit: z.string().nullable(),
  dirty: z.boolean(),
  /** Its `digests.tree`. */
  tree: z.string(),
});

const Delta = z.strictObject({
  since: Baseline,
  /** No file was added, removed or changed. */
  unchanged: z.boolean(),
  files: z.strictObject({
    added: z.array(z.string()),
    removed: z.array(z.string()),
    changed: z.array(z.string()),
    /** Whether the three lists fall short of `counts`. If not, they are exact. */
    is_cut: z.boolean(),
    counts: z.strictObject({ added: Count, removed: Count, changed: Count }),
  }),
  /** Changed files whose public signatures changed too. The lines are given where both scans list them. */
  signatures: capped(
    z.strictObject({
      path: z.string(),
      added: z.array(z.string()).optional(),
      removed: z.array(z.string()).optional(),
    }),
  ).optional(),
  dependencies: capped(DependencyChange).optional(),
  load_bearing: z
    .strictObject({
      entered: z.array(z.string()),
      left: z.array(z.string()),
      changed: z.array(z.string()),
    })
    .optional(),
  /** The scans were measured differently, so what that alone could explain is left out. */
  extractor_changed: z.boolean(),
  /** Filled by the review: how many entries it restored from the review of `baseline`. */
  carried: z.strictObject({ count: Count, baseline: Baseline }).optional(),
});

export const Scan = z
  .strictObject({
    producer: Producer,
    /** The folder that the reading was narrowed to, if it was. */
    folder: z.string(),
    /** What the project says that it is, in its manifest or its README. */
    about: z.strictObject({ source: z.string(), text: z.string() }),
    inventory: Inventory,
    git: Git,
    graph: Graph,
    /** `unread_sql` counts the files that may declare more. */
    data_model: Listing.extend({ unread_sql: Count.optional() }),
    /** By the start of their paths. */
    routes: Listing,
    /** Those of the project's own programs. A subcommand counts for its command. */
    cli_commands: Listing,
    signatures: capped(FileSignatures),
    dependencies: capped(Package),
    commands: capped(Commands),
    pipelines: capped(Pipeline),
    /** Each name, with the files that read it. */
    env_vars: capped(z.strictObject({ name: z.string(), files: Paths })).extend({
      /** Files that work names out at run time, so that the list may not be whole. */
      computed_in: Paths.optional(),
    }),
    coverage: Coverage,
    delta: Delta,
    prior_round: PriorRound,
    plan_drift: PlanDrift,
    digests: Digests,
  })
  .partial();

/** What a model is shown of the repository. */
export const Evidence = z.strictObject({
  budget: Count,
  tokens: Count,
  tiers: z.record(z.enum(TIERS), z.strictObject({ tokens: Count, files: Count })),
  text: z.string(),
});

export type Scan = z.infer<typeof Scan>;
export type Evidence = z.infer<typeof Evidence>;
export type Block<Name extends keyof Scan> = NonNullable<Scan[Name]>;
export type Tier = (typeof TIERS)[number];
export type Listing = z.infer<typeof Listing>;
export type EntryPoint = z.infer<typeof EntryPoint>;

export interface Capped<Item> {
  items: Item[];
  cut: number;
}
