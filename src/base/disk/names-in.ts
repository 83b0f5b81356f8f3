import { readdirSync } from "node:fs";
import { systemCode } from "../errors.ts";

/** The names in a folder, in order. A folder that was never made has none. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).toSorted();
  } catch (error) {
    if (systemCode(error) === "ENOENT" || systemCode(error) === "ENOTDIR") return [];
    throw error;
  }
}
