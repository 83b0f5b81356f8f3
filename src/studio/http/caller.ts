import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import type { Backend } from "../backend/backend.ts";
import type { Config } from "../backend/config.ts";
import { forbidden } from "../backend/refusal.ts";
import { issueCredential, findCredential, SESSION_MS } from "../people/credentials.ts";
import type { Caller, Exchange } from "./route.ts";

/** By API token if one is sent, else by cookie. */
export async function callerOf(backend: Backend, context: Context): Promise<Caller | undefined> {
  const bearer = bearerOf(context);
  const token = bearer ?? getCookie(context, cookieOf(backend.config).name);
  const credential = token
    ? await findCredential(backend, bearer ? "api" : "session", token)
    : undefined;
  return credential?.user_id
    ? { userId: credential.user_id, credentialId: credential.id }
    : undefined;
}

/** `SameSite` alone would trust a sibling domain, and every other port of this machine. */
export function assertSameSite({ publicUrl }: Config, context: Context): void {
  const { req } = context;
  if (req.method === "GET" || req.method === "HEAD") return;
  const [site, origin] = [req.header("sec-fetch-site"), req.header("origin")];
  const isOurs =
    site === undefined
      ? origin === undefined ||
        origin === publicUrl ||
        origin.replace(/^https?:\/\//, "") === req.header("host")
      : site === "same-origin" || site === "none";
  if (!isOurs)
    throw forbidden(
      "cross_site_request",
      "This request came from another site's page.",
      "Use the Studio's own pages. Behind a proxy, the operator must set GROUNDPLAN_URL.",
    );
}

export function exchangeOf(backend: Backend, context: Context): Exchange {
  const { config } = backend;
  const { name, secure } = cookieOf(config);
  const options = { secure, path: "/", httpOnly: true, sameSite: "Lax" } as const;
  // Only the last entry is the proxy's own. The client may have written the others.
  const forwarded = config.behindProxy
    ? context.req.header("x-forwarded-for")?.split(",").at(-1)
    : undefined;
  return {
    origin: config.publicUrl ?? new URL(context.req.url).origin,
    from: forwarded?.trim() ?? getConnInfo(context).remote.address ?? "",
    async signIn(userId) {
      const { token } = await issueCredential(backend, "session", userId);
      setCookie(context, name, token, { ...options, maxAge: SESSION_MS / 1000 });
    },
    signOut: () => void deleteCookie(context, name, options),
  };
}

function bearerOf({ req }: Context): string | undefined {
  return /^Bearer +(\S+)$/i.exec(req.header("authorization") ?? "")?.[1];
}

function cookieOf({ publicUrl }: Config): { name: string; secure: boolean } {
  const secure = publicUrl?.startsWith("https:") ?? false;
  return { name: `${secure ? "__Host-" : ""}groundplan_session`, secure };
}
