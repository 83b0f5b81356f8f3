import { loadTokenCounter } from "../base/text/tokens.ts";
import type { Usage } from "./model.ts";
import type { Exchange } from "./send.ts";

export const NO_USAGE: Usage = { requests: 0, input_tokens: 0, output_tokens: 0, estimated: false };

export async function usageOf(exchanges: Exchange[]): Promise<Usage> {
  const usage = { requests: exchanges.length, input_tokens: 0, output_tokens: 0, estimated: false };

  async function estimate(text: string): Promise<number> {
    const countTokens = await loadTokenCounter();
    usage.estimated ||= text !== "";
    return countTokens(text);
  }

  // A count of zero is no count: some servers send that in place of leaving it out.
  for (const { call, reply } of exchanges) {
    usage.input_tokens += reply.inputTokens || (await estimate(`${call.system}\n${call.prompt}`));
    usage.output_tokens += reply.outputTokens || (await estimate(reply.text));
  }
  return usage;
}

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    requests: a.requests + b.requests,
    input_tokens: a.input_tokens + b.input_tokens,
    output_tokens: a.output_tokens + b.output_tokens,
    estimated: a.estimated || b.estimated,
  };
}
