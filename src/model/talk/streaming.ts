import type { IncomingMessage } from "node:http";
import { text } from "node:stream/consumers";
import { errorInEvent, rejectionIn } from "../rejection.ts";
import { bodyOf, Disconnection, post } from "../transport.ts";

/** As `fetchFor`, but a good response's body is handed on as it comes, and throws what it reports. */
export function streamingFetchFor(address: URL, signal: AbortSignal): typeof fetch {
  return async (input, init) => {
    const incoming = await post(address, new Request(input, init), signal).catch(disconnected);
    const { statusCode: status = 0, headers } = incoming;
    if (status === 200 && !/\/(?:json|html)/.test(headers["content-type"] ?? ""))
      return new Response(streamOf(checkedLines(incoming)));

    const body = await text(bodyOf(incoming)).catch(disconnected);
    const rejection = rejectionIn({ status, headers, body });
    if (rejection) throw rejection;
    return new Response(body, { headers: { "content-type": "application/json" } });
  };
}

/** A stream that ends without its final event counts as a lost connection, even if it closed cleanly. */
export function endedEarly(): Disconnection {
  const error = new Error("the reply stopped before its end");
  return new Disconnection(Object.assign(error, { code: "ECONNRESET" }));
}

export async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let unfinished = "";
  for await (const chunk of chunks) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    yield* lines;
  }
  yield unfinished;
}

/** Server-sent events and Ollama's JSON both put an error on one line. */
async function* checkedLines(incoming: IncomingMessage): AsyncGenerator<string> {
  let rejection;
  try {
    for await (const line of linesOf(bodyOf(incoming))) {
      rejection = errorInEvent(line.replace(/^data:/, ""));
      if (rejection) break;
      yield `${line}\n`;
    }
  } catch (error) {
    disconnected(error);
  }
  if (rejection) throw rejection;
  // An event counts only once a blank line follows it.
  yield "\n";
}

function streamOf(lines: AsyncGenerator<string>): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller) {
      const line = await lines.next();
      if (line.done) controller.close();
      else controller.enqueue(Buffer.from(line.value));
    },
    async cancel() {
      await lines.return(undefined);
    },
  });
}

function disconnected(error: unknown): never {
  throw new Disconnection(error);
}
