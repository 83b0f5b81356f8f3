import { BlockList, isIP } from "node:net";
import { isLoopback } from "./loopback.ts";

type Variables = Readonly<Record<string, string | undefined>>;

/**
 * The proxy for an address, by the variables that git and curl obey. Only HTTPS takes one: it goes
 * through a tunnel, where plain HTTP would show the proxy the key and the code.
 */
export function proxyFor(url: URL, env: Variables = process.env): URL | undefined {
  const written = (env.https_proxy || env.HTTPS_PROXY)?.trim();
  if (!written || url.protocol !== "https:" || isLoopback(url.hostname)) return undefined;
  const exempt = (env.no_proxy || env.NO_PROXY)?.toLowerCase().match(/[^\s,]+/g) ?? [];
  if (exempt.some((entry) => covers(entry, url))) return undefined;

  const full = written.includes("://") ? written : `http://${written}`;
  if (/^https?:/i.test(full) && URL.canParse(full)) return new URL(full);
  // It is not repeated, as it may hold a password. Nor is it passed by, as the user asked for it.
  throw new Error(
    `HTTPS_PROXY is not an http or https address. Give one, or name ${url.hostname} in NO_PROXY`,
  );
}

/** As a socket takes it. */
export function bareHost(host: string): string {
  return host.replace(/^\[(.*)\]$/, "$1");
}

/** An entry is `*`, a range of addresses, or a domain or address with perhaps a port. */
function covers(entry: string, url: URL): boolean {
  const host = bareHost(url.hostname).replace(/\.$/, "");
  if (entry === "*") return true;
  if (entry.includes("/")) return isInRange(host, entry);
  const [, name = entry, port] = isIP(entry) ? [] : (/^(.*):(\d+)$/.exec(entry) ?? []);
  if (port !== undefined && port !== (url.port || "443")) return false;
  const domain = bareHost(name).replaceAll(/^\*?\.|\.$/g, "");
  return host === domain || (!isIP(host) && host.endsWith(`.${domain}`));
}

function isInRange(host: string, range: string): boolean {
  const [, start = "", bits] = /^(.+)\/(\d+)$/.exec(range) ?? [];
  const version = isIP(start);
  if (version === 0 || version !== isIP(host) || Number(bits) > (version === 4 ? 32 : 128))
    return false;
  const family = version === 4 ? "ipv4" : "ipv6";
  const list = new BlockList();
  list.addSubnet(start, Number(bits), family);
  return list.check(host, family);
}
