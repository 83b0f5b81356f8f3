import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { commit, git, repository, write } from "../../support/folders.ts";
import { reader, settled } from "../../support/reading.ts";

const path = fc.constantFrom("a.js", "walrus.js", "lib/a.js", "lib/fish.py", "test/a.js", "a.md");
const word = fc.constantFrom("walrus", "otter", "fish", "feed", "pool");
const line = fc
  .tuple(word, word)
  .chain(([a, b]) =>
    fc.constantFrom(`function ${a}_${b}() {}`, `// ${a} ${b}`, `import "./${a}.js";`),
  );
const text = fc.oneof(
  { arbitrary: fc.array(line).map((lines) => lines.join("\n")), weight: 8 },
  { arbitrary: fc.constant("binary\0"), weight: 1 },
);

const edit = fc.record({ kind: fc.constant("edit"), path, text });
const change = fc.oneof(
  edit,
  edit,
  fc.record({ kind: fc.constant("delete"), path }),
  fc.record({ kind: fc.constant("rename"), path, to: path }),
  fc.record({ kind: fc.constant("commit"), subject: word }),
  fc.record({ kind: fc.constantFrom("discard", "go back") }),
);

function apply(root, step) {
  if (step.kind === "edit") write(root, { [step.path]: step.text });
  if (step.kind === "delete") rmSync(join(root, step.path), { force: true });
  if (step.kind === "commit") commit(root, {}, `Mend the ${step.subject}`);
  if (step.kind === "discard") git(root, "reset", "--hard");
  if (step.kind === "go back")
    git(root, "reset", "--hard", git(root, "rev-list", "-2", "HEAD").split("\n").at(-1));
  if (step.kind === "rename" && existsSync(join(root, step.path))) {
    mkdirSync(dirname(join(root, step.to)), { recursive: true });
    renameSync(join(root, step.path), join(root, step.to));
  }
}

test("after any changes, an updated index answers exactly as a fresh one does", async () => {
  const round = fc.record({
    changes: fc.array(change, { minLength: 1, maxLength: 4 }),
    intent: fc.tuple(word, word).map((words) => words.join(" ")),
    ref: fc.constantFrom(undefined, undefined, "HEAD"),
    // A file that has only just changed is not cached, so both sides of that matter.
    waits: fc.constantFrom(true, true, false),
  });
  const start = fc.dictionary(path, text, { minKeys: 3 });

  await fc.assert(
    fc.asyncProperty(
      start,
      fc.array(round, { minLength: 6, maxLength: 9 }),
      async (files, rounds) => {
        const root = repository(files);
        const updated = reader(root);
        await updated.index();
        for (const { changes, intent, ref, waits } of rounds) {
          for (const step of changes) apply(root, step);
          if (waits) await settled();
          expect(await updated.find(intent, { ref })).toEqual(
            await reader(root).find(intent, { ref }),
          );
        }
      },
    ),
    { numRuns: 8 },
  );
});
