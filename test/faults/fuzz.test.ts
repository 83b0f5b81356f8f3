import fc from "fast-check";
import { expect, test } from "vitest";
import { withIndex } from "../../src/code/index/repository-index.ts";
import { openWorkspace } from "../../src/local/workspace.ts";
import { folder } from "../support/folders.ts";
import { grown, mutationsOf } from "./mutations.ts";
import { crashOf, PARSERS, REPOSITORY } from "./parsers.ts";

/** `npm run bench:fuzz` tries far more, and times them. */
test.for(Object.keys(PARSERS))("no mutation crashes the parser of %s", async (name) => {
  const { samples, parse } = PARSERS[name];
  const inputs = fc.oneof(
    ...samples.map(([path, text]) => fc.tuple(fc.constant(path), mutationsOf(text))),
  );
  const { snapshot, cache } = await openWorkspace({
    repo: folder(REPOSITORY),
    env: { GROUNDPLAN_HOME: folder() },
  });
  await withIndex(snapshot, cache, {}, (index) =>
    fc.assert(
      fc.asyncProperty(inputs, fc.nat(300), async ([path, mutation], length) => {
        expect(await crashOf(() => parse(grown(mutation, length), path, index))).toBeUndefined();
      }),
      { numRuns: 60 + 10 * samples.length },
    ),
  );
});
