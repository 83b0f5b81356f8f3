import type { Label } from "./labels.ts";

/** What a plan says about a path or a name. */
export interface Stance {
  /** `place`: something goes into it, and it may be new or old. `use`: it may be a library's. */
  action: "create" | "change" | "delete" | "rely" | "use" | "place" | "mention";
  /** The wording is unambiguous. Only then can a finding be an error. */
  isSure: boolean;
}

/** What the headings, list items and cells around a sentence add to it. */
export interface Surroundings {
  pathLabel: Label | undefined;
  nameLabel: Label | undefined;
  /** The file or folder that the sentence stands under. */
  under: string | undefined;
  /** It stands under a heading such as "Out of scope". */
  isAside: boolean;
}

export const MENTION: Stance = { action: "mention", isSure: false };

export function stanceOfLabel(label: Label, isSure = true): Stance {
  return label === "either" ? { action: "place", isSure: false } : { action: label, isSure };
}
