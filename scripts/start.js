// `npm start -- check "…"`: runs the program from a checkout, in the folder that the user is in.
import { run } from "./checkout.js";

await import("./ready.js");
run("node scripts/build-if-stale.js programs pages");
process.chdir(process.env.INIT_CWD ?? ".");
await import(new URL("../dist/cli.js", import.meta.url).href);
