import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { MAX_HANDED_IN_BYTES } from "../../base/disk/read-bounded.ts";
import { createServer } from "../../mcp/server.ts";
import { type Context, repositoryOptions } from "../context.ts";
import { tooMuch } from "../input.ts";

/** Serves until the client hangs up. Stdout is the protocol's alone. */
export async function runMcp(context: Context): Promise<void> {
  const { terminal } = context;
  if (process.stdin.isTTY)
    terminal.warn(
      "Waiting for an MCP client on stdin. `groundplan init` sets one up. Ctrl-C stops.",
    );
  const server = createServer(repositoryOptions(context));
  const hungUp = new Promise<"by us">((resolve) => {
    // oxlint-disable-next-line prefer-add-event-listener -- it is no event target
    server.server.onclose = () => resolve("by us");
  });
  const limit = { maxBufferSize: MAX_HANDED_IN_BYTES };
  await server.connect(new StdioServerTransport(process.stdin, process.stdout, limit));
  // At the end of stdin, calls under way are still answered, and then nothing holds the process.
  terminal.signal.addEventListener("abort", () => void server.close());
  const ending = await Promise.race([once(process.stdin, "end"), hungUp]);
  if (ending !== "by us" || terminal.signal.aborted) return;
  // The transport closes by itself for nothing else.
  process.stdin.destroy();
  throw tooMuch("message", "stdin");
}
