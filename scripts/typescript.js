// `node --import ./scripts/typescript.js FILE.ts` runs TypeScript on a Node that cannot by itself.
import { register } from "node:module";

register("./typescript-hooks.js", import.meta.url);
