// `node scripts/bench.js NAME [arguments]` bundles bench/NAME.ts and runs it.
import { run } from "./checkout.js";

await import("./ready.js");
run("node scripts/build-if-stale.js programs");
const { build } = await import("tsdown");

const [name] = process.argv.splice(2, 1);
const outDir = `.cache/bench/${name}`;
// The same config as the package's, so that the same files stand beside the code.
await build({
  entry: { [name]: `bench/${name}.ts` },
  outDir,
  clean: true,
  dts: false,
  logLevel: "error",
});
const program = new URL(`../${outDir}/${name}.js`, import.meta.url);
process.chdir(process.env.INIT_CWD ?? ".");
await import(program.href);
