import { bitbucket } from "./bitbucket.ts";
import { github } from "./github.ts";
import { gitlab } from "./gitlab.ts";
import type { Host, HostKind } from "./host.ts";

/** GitLab is first because its addresses are the least likely to be taken for another's. */
const HOSTS: readonly Host[] = [gitlab, github, bitbucket];

/** The kinds of site that may be at `hostname`, the likeliest first. A public site is just one. */
export function hostsAt(hostname: string, kind?: HostKind): Host[] {
  const known =
    HOSTS.find((host) => host.publicHostname === hostname) ??
    HOSTS.find((host) => host.kind === kind);
  if (known) return [known];
  const isNamed = (host: Host): number => Number(hostname.includes(host.kind));
  return HOSTS.toSorted((a, b) => isNamed(b) - isNamed(a));
}

/** `www.github.com` only redirects, and no redirect is followed. */
export function canonicalUrl(written: string): URL | undefined {
  if (!URL.canParse(written)) return undefined;
  const url = new URL(written);
  const bare = url.hostname.replace(/^www\./, "");
  if (HOSTS.some(({ publicHostname }) => publicHostname === bare)) {
    url.hostname = bare;
    if (url.protocol === "http:") url.protocol = "https:";
  }
  return url;
}
