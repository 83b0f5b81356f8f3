import { once } from "node:events";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import { MAX_HANDED_IN_BYTES } from "../../base/disk/read-bounded.ts";
import { boundedLines } from "../../mcp/bounded-lines.ts";
import { createServer } from "../../mcp/server.ts";
import { type Context, repositoryOptions } from "../context.ts";
import { tooMuch } from "../input.ts";

/** Serves until the client disconnects. Nothing but protocol messages may go to stdout. */
export async function runMcp(context: Context): Promise<void> {
  const { terminal } = context;
  if (process.stdin.isTTY)
    terminal.warn(
      "Waiting for an MCP client on stdin. `groundplan init` sets one up. Ctrl-C stops.",
    );
  const server = createServer(repositoryOptions(context));
  const messages = boundedLines((id) => {
    const { code, message, hint } = tooMuch("message", "stdin");
    const error = { code: ErrorCode.InvalidRequest, message: `${message} ${hint}`, data: { code } };
    void transport.send({ jsonrpc: "2.0", id, error });
  });
  const limit = { maxBufferSize: MAX_HANDED_IN_BYTES };
  const transport = new StdioServerTransport(messages, process.stdout, limit);
  await server.connect(transport);
  process.stdin.pipe(messages);
  // At the end of stdin, calls under way are still answered, and then nothing holds the process.
  terminal.signal.addEventListener("abort", () => {
    process.stdin.destroy();
    void server.close();
  });
  await Promise.race([once(process.stdin, "end"), once(terminal.signal, "abort")]);
}
