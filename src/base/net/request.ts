import { type ClientRequest, type IncomingMessage, request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import { isIP, type Socket } from "node:net";
import { unescape } from "node:querystring";
import { connect as secure } from "node:tls";
import { messageOf, systemCode } from "../errors.ts";
import { bareHost, proxyFor } from "./proxy.ts";

const CONNECT_TIMEOUT_MS = 15_000;

export interface Outgoing {
  method: "GET" | "POST";
  headers: Record<string, string>;
  body?: string;
  signal: AbortSignal;
}

/**
 * One request to one address, for models and hosting sites alike. Node's `fetch` gives up after
 * 300 seconds, which a local model can need. This waits as long as `signal` allows, and follows no
 * redirect.
 */
export async function sendRequest(
  url: URL,
  { method, headers, body, signal }: Outgoing,
): Promise<IncomingMessage> {
  const proxy = proxyFor(url);
  const socket = proxy && (await tunnel(proxy, url, signal));
  const host = bareHost(url.hostname);
  const options = {
    method,
    headers: { "user-agent": "groundplan", ...headers, "accept-encoding": "identity" },
    signal,
    timeout: CONNECT_TIMEOUT_MS,
    // The certificate is checked against the address, just as without a proxy.
    ...(socket && {
      defaultPort: 443,
      createConnection: () => secure({ socket, host, servername: isIP(host) ? undefined : host }),
    }),
  };
  return new Promise((resolve, reject) => {
    const outgoing = opener(url)(url, options, resolve).on("error", reject);
    // Once connected, silence may be just a model thinking.
    outgoing.on("timeout", () => outgoing.socket?.connecting && giveUp(outgoing));
    outgoing.end(body);
  });
}

/**
 * The proxy learns the host's name and port, and nothing else of the request.
 * undici 7 has such a tunnel, but takes about 190 ms of CPU to import, against 15 ms for Node's own
 * modules, and knows no address ranges in NO_PROXY, so proxy.ts would have to stay.
 */
function tunnel(proxy: URL, url: URL, signal: AbortSignal): Promise<Socket> {
  const target = `${url.hostname}:${url.port || 443}`;
  const host = bareHost(proxy.hostname);
  const login = Buffer.from(`${unescape(proxy.username)}:${unescape(proxy.password)}`);
  const options = {
    method: "CONNECT",
    path: target,
    headers: {
      host: target,
      ...(proxy.username && { "proxy-authorization": `Basic ${login.toString("base64")}` }),
    },
    // Node would otherwise expect the proxy's own certificate to name the target.
    servername: isIP(host) ? "" : host,
    agent: false,
    signal,
    timeout: CONNECT_TIMEOUT_MS,
  };
  return new Promise((resolve, reject) => {
    const fail = (how: string): void =>
      reject(new Error(`the proxy in HTTPS_PROXY, ${proxy.host}, ${how}`));
    const asking = opener(proxy)(proxy.origin, options);
    asking.on("error", (error) => fail(`failed (${messageOf(error) || systemCode(error)})`));
    asking.on("timeout", () => giveUp(asking));
    asking.on("connect", ({ statusCode = 0 }, socket) => {
      if (statusCode >= 200 && statusCode < 300) return resolve(socket.setTimeout(0));
      socket.destroy();
      fail(statusCode === 407 ? "wants a valid login" : `refused with status ${statusCode}`);
    });
    asking.end();
  });
}

function opener({ protocol }: URL): typeof httpsRequest {
  return protocol === "https:" ? httpsRequest : httpRequest;
}

function giveUp(request: ClientRequest): void {
  request.destroy(new Error("the connection timed out"));
}
