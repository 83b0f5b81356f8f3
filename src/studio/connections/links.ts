import { linkToLines } from "../../code/hosts/link.ts";
import type { Target } from "./target.ts";

/** Null for a folder, or a site of unknown kind. */
export function hostLink(
  { kind, address, host }: Target,
  commit: string | null,
  place: { path: string; start?: number; end?: number },
): string | null {
  if (kind === "folder" || commit === null) return null;
  return linkToLines({ address, host: host ?? undefined }, { ...place, commit });
}

/** Null also where the site's addresses do not end with the path. */
export function hostLinkPrefix(target: Target, commit: string | null): string | null {
  const link = hostLink(target, commit, { path: "_" });
  return link?.endsWith("/_") ? link.slice(0, -1) : null;
}
