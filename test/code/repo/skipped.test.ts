import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cli } from "../../support/cli.ts";
import { commit, folder, git, write } from "../../support/folders.ts";
import { reader } from "../../support/reading.ts";

const OUTPUT = [
  ["mix.exs", "_build/dev"],
  ["mix.exs", "deps/plug"],
  ["dune-project", "_build/default"],
  ["Shop.csproj", "obj/Debug"],
  ["Shop.csproj", "bin/Debug"],
  ["Package.swift", ".build/debug"],
  ["Podfile", "Pods/Kit"],
  ["project.clj", "target/classes"],
];

test.for(["a plain folder", "untracked files"])(
  "in %s, build output is known by its manifest",
  async (kind) => {
    const root = folder();
    const files = OUTPUT.flatMap(([manifest, output], at) => [
      [`built${at}/${manifest}`, ""],
      [`built${at}/${output}/gear.js`, "walrus"],
      [`source${at}/${output}/gear.js`, "walrus"],
    ]);
    write(root, Object.fromEntries(files));
    if (kind === "untracked files") git(root, "init");

    expect(await reader(root).holding("walrus")).toEqual(
      OUTPUT.map(([, output], at) => `source${at}/${output}/gear.js`),
    );
  },
);

// The bundler once garbled the test for such names, so this runs what is shipped.
test("the built program counts each name that is not UTF-8", async () => {
  const cwd = folder();
  git(cwd, "init");
  for (const name of ["n\xf5me.py", "n\xf6me.py"])
    writeFileSync(Buffer.from(`${cwd}/${name}`, "latin1"), "y = 2\n");
  commit(cwd, {});

  for (const flags of [[], ["--ref", "HEAD"]]) {
    const { stdout } = await cli({ cwd, spawned: true }).run(["index", "--json", ...flags]);
    expect(JSON.parse(stdout).skipped).toEqual({ name_not_utf8: 2 });
  }
});
