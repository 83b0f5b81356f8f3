import { ranked } from "../base/lists.ts";
import { type Controls, step } from "../base/progress.ts";
import type { Cache } from "../code/index/cache.ts";
import { countTouches, type Touches } from "../code/repo/history/touches.ts";
import { measureSizes } from "../code/repo/sizes.ts";
import type { Snapshot } from "../code/repo/snapshot.ts";
import { aboutOf } from "./about.ts";
import { findBorrowed, isIn, withoutBorrowed } from "./borrowed.ts";
import { graphBlock, signaturesBlock } from "./code-blocks.ts";
import { measureCode } from "./code/measure-code.ts";
import { digestsOf } from "./digests.ts";
import { findEntryPoints } from "./entry-points.ts";
import { assembleEvidence } from "./evidence/assemble.ts";
import { type Graph, graphOf } from "./graph.ts";
import { importanceOf } from "./importance.ts";
import { inventoryOf } from "./inventory.ts";
import { commandsOf, dependenciesOf, pipelinesOf } from "./manifest-blocks.ts";
import { readManifests } from "./manifests.ts";
import { PRODUCER } from "./producer.ts";
import type { Block, Evidence, Scan } from "./schema.ts";
import { surfaceOf } from "./surface/surface.ts";
import { variablesOf } from "./variables.ts";

export interface Measured {
  scan: Scan;
  evidence: Evidence;
  edges: [string, string][];
  /** False if a file may have changed during the scan, which then matches no single state of the tree. */
  isSettled: boolean;
}

const MAX_TOUCHED = 15;

export async function measure(
  snapshot: Snapshot,
  cache: Cache,
  contextTokens: number,
  controls: Controls,
): Promise<Measured> {
  const [allCode, touches, { manifests: declared, problems }] = await Promise.all([
    measureCode(snapshot, cache, controls),
    countTouches(snapshot),
    readManifests(snapshot),
  ]);
  step(controls, "Measuring");
  const sizes = await measureSizes(snapshot);
  const borrowed = await findBorrowed(snapshot, allCode, declared);
  const manifests = declared.filter(({ path }) => !isIn(borrowed.samples, path));
  const code = withoutBorrowed(allCode, borrowed);
  const graph = graphOf(
    code,
    sizes.files.filter(({ path }) => !borrowed.roles.has(path)),
  );
  const surface = await surfaceOf(snapshot, graph, borrowed);
  const { blocks, routeTables } = surface;
  const starts = await findEntryPoints(snapshot, graph, manifests, surface);
  const importance = importanceOf(graph, starts);
  const isUnderGit = snapshot.kind !== "folder";
  const dependencies = dependenciesOf(manifests);
  const about = await aboutOf(snapshot, dependencies);
  const scan: Scan = {
    producer: PRODUCER,
    ...(snapshot.folder !== null && { folder: snapshot.folder }),
    ...(about && { about }),
    inventory: inventoryOf(sizes, code, borrowed, [...problems, ...code.problems]),
    ...(isUnderGit && { git: gitBlock(snapshot, touches, graph) }),
    graph: graphBlock(graph, importance, code, manifests),
    ...blocks,
    signatures: signaturesBlock(graph, importance),
    dependencies,
    commands: commandsOf(manifests),
    pipelines: pipelinesOf(manifests),
    env_vars: await variablesOf(snapshot, graph, manifests),
  };

  step(controls, "Choosing the evidence");
  const commitsTo = (path: string): number => touches?.byPath.get(path) ?? 0;
  const material = { scan, files: sizes.files, graph, importance, routeTables, commitsTo };
  const { evidence, coverage } = await assembleEvidence(snapshot, material, contextTokens);
  const shown = new Set(coverage.shown.map(({ path }) => path));
  const readLast = snapshot.files.filter(({ path }) => shown.has(path));
  return {
    scan: { ...scan, coverage, digests: digestsOf(sizes, graph) },
    evidence,
    edges: code.edges,
    isSettled: sizes.isSettled && (await measureSizes(snapshot, readLast)).isSettled,
  };
}

/** Counts only code: a changelog or a lockfile is touched by everything, and tells nothing. */
function gitBlock(snapshot: Snapshot, touches: Touches | undefined, graph: Graph): Block<"git"> {
  const touched = [...graph.files.keys()]
    .map((path) => ({ path, commits: touches?.byPath.get(path) ?? 0 }))
    .filter(({ commits }) => commits > 0);
  return {
    commit: snapshot.commit,
    branch: snapshot.branch,
    dirty: snapshot.dirty,
    commits_read: touches?.commits ?? null,
    most_touched: ranked(
      touched,
      ({ path }) => graph.product.has(path),
      ({ commits }) => commits,
    ).slice(0, MAX_TOUCHED),
  };
}
