import { knownHost, parseAddress } from "./address.ts";
import type { HostKind, Lines } from "./host.ts";

/** The host's page for a file's lines at a commit. Null if the kind of host is not known. */
export function linkToLines(
  repository: { address: string; host?: HostKind },
  lines: Lines,
): string | null {
  const address = parseAddress(repository.address, repository.host);
  // Brackets of either kind would end a link in Markdown.
  const path = encodeURIComponent(lines.path)
    .replaceAll("%2F", "/")
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
  return knownHost(address)?.link(address.site, { ...lines, path }) ?? null;
}

/** The host's page for a commit. Null if the kind of host is not known. */
export function linkToCommit(
  repository: { address: string; host?: HostKind },
  commit: string,
): string | null {
  const address = parseAddress(repository.address, repository.host);
  return knownHost(address)?.commitLink(address.site, commit) ?? null;
}
