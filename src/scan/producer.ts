import manifest from "../../package.json" with { type: "json" };
import { EXTRACTOR_VERSION } from "./code/measure-code.ts";
import type { Block } from "./schema.ts";

/** Raise this whenever the same parsed code would give another scan or other evidence. */
const SCAN_VERSION = 6;

export const PRODUCER: Block<"producer"> = {
  name: manifest.name,
  version: manifest.version,
  extractor: `${EXTRACTOR_VERSION}.${SCAN_VERSION}`,
};
