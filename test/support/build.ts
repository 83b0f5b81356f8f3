import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
/** As they were before any test changed them. */
const ENV = { ...process.env };
const built = new Set();

/** Builds the "programs" or the "pages" into dist/, unless they are newer than their source. */
export function ensureBuilt(part) {
  if (built.has(part)) return;
  execFileSync(process.execPath, [fromRoot("scripts/build-if-stale.js"), part], { env: ENV });
  built.add(part);
}

/** The path of the built command line, for a test that needs a process. */
export function builtProgram() {
  ensureBuilt("programs");
  return fromRoot("dist/cli.js");
}
