import { z } from "zod";
import { messageOf, outsideFailure } from "../base/errors.ts";
import { redact, REDACTED } from "../base/guard/redact.ts";
import type { WebSearchChoice } from "../base/settings/web-search-choice.ts";
import { oneLine, shortened } from "../base/text/phrases.ts";
import { Rejection } from "./rejection.ts";
import { fetchFor } from "./transport.ts";

const MAX_PAGES = 3;
const MAX_FIELD = 800;
const TIMEOUT_MS = 30_000;

const WebPage = z.object({ title: z.string().catch(""), url: z.string(), content: z.string() });
const Results = z.object({ results: z.array(WebPage) });

export type WebPage = z.infer<typeof WebPage>;

export interface WebSearch {
  /** The host that receives the queries. */
  destination: string;
  /** The query is sent as it is: the caller has redacted it. */
  search: (query: string, signal?: AbortSignal) => Promise<WebPage[]>;
}

/** Searches through Tavily's API. */
export function createWebSearch({ apiKey, address }: WebSearchChoice): WebSearch {
  const cleaned = (text: string): string =>
    shortened(oneLine(redact(text.replaceAll(apiKey, REDACTED))), MAX_FIELD);

  async function search(query: string, signal?: AbortSignal): Promise<WebPage[]> {
    const deadline = AbortSignal.timeout(TIMEOUT_MS);
    const fetch = fetchFor(address, signal ? AbortSignal.any([signal, deadline]) : deadline);
    try {
      const response = await fetch(address.origin + address.pathname, {
        method: "POST",
        headers: { authorization: `Bearer ${apiKey}`, "content-type": "application/json" },
        body: JSON.stringify({ query, max_results: MAX_PAGES }),
      });
      const found = Results.safeParse(await response.json());
      if (!found.success) throw new Error("it sent something other than results");
      return found.data.results.slice(0, MAX_PAGES).map(({ title, url, content }) => ({
        title: cleaned(title),
        url: cleaned(url),
        content: cleaned(content),
      }));
    } catch (error) {
      signal?.throwIfAborted();
      const why = error instanceof Rejection ? `HTTP ${error.response.status}` : messageOf(error);
      throw outsideFailure(
        "web_search_failed",
        `The web search at ${address.host} failed (${cleaned(why)}).`,
        "Check GROUNDPLAN_WEB_SEARCH_KEY, or unset it to review without searching.",
      );
    }
  }

  return { destination: address.host, search };
}
