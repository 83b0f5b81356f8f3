import type { EntryKind } from "../code/languages/manifests/declared.ts";
import type { EntryPoint } from "./schema.ts";

export interface Found extends Omit<EntryPoint, "reaches"> {
  /** A bundler's settings name the main input first, and this one later. */
  isLesser?: boolean;
}

const MAIN = new Set<EntryKind>(["server", "ui", "program", "library"]);

/** A scan lists no more of them. */
export const MAX_MAIN = 20;

/** Groups entry points, because a project has a few main ones and may have hundreds of each other kind. */
export function groupOf({ kind }: Found): "main" | EntryKind {
  return MAIN.has(kind) ? "main" : kind;
}
