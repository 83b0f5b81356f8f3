import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serveStatic } from "@hono/node-server/serve-static";
import type { Hono } from "hono";

/** Beside this module once it is built, and in dist/ when it runs from source. */
const FOLDERS = ["web/", "../../../dist/web/"].map((path) =>
  fileURLToPath(new URL(path, import.meta.url)),
);

/** Serves the built web app. Any other address without a file extension is one of its pages. */
export function servePages(app: Hono): void {
  const root = FOLDERS.find((folder) => existsSync(`${folder}index.html`));
  if (root === undefined) {
    app.get("/", (context) => context.text("The web app is not built. Run `npm run build`.", 503));
    return;
  }
  // An asset's name changes with its content.
  app.get("/assets/*", async (context, next) => {
    await next();
    if (context.res.ok) context.header("cache-control", "public, max-age=31536000, immutable");
  });
  const page = serveStatic({ root, path: "index.html" });
  app.get("*", serveStatic({ root }), (context, next) =>
    /^\/assets\/|\.\w+$/.test(context.req.path) ? next() : page(context, next),
  );
}
