import { GroundplanError } from "../../base/errors.ts";
import { quotedText } from "../../base/guard/quoting.ts";
import { type Controls, notice } from "../../base/progress.ts";
import { shortened } from "../../base/text/phrases.ts";
import type { WebPage, WebSearch } from "../../model/web-search.ts";
import type { Provenance } from "../schema.ts";

const MAX_QUERIES = 3;
/** Long enough for a standard's name and a question, and too short to leak code. */
const MAX_QUERY = 120;
const MAX_RESULTS = 16_000;

/** Makes the searches of an answer, which is already redacted. Each is shown before it is sent. */
export async function lookUp(
  asked: string[],
  { destination, search }: WebSearch,
  controls: Controls,
): Promise<{ searches: Provenance["web_searches"]; results: string }> {
  const queries = new Set(asked.map((query) => shortened(query, MAX_QUERY)));
  const made: { query: string; pages: WebPage[] }[] = [];
  for (const query of [...queries].slice(0, MAX_QUERIES)) {
    notice(controls, `Searching ${destination} for: ${query}`);
    try {
      made.push({ query, pages: await search(query, controls.signal) });
    } catch (error) {
      if (!(error instanceof GroundplanError)) throw error;
      notice(controls, `${error.message} ${error.hint}`);
      made.push({ query, pages: [] });
      break;
    }
  }

  const results = made
    .flatMap(({ pages }) => pages.map(({ title, url, content }) => `${title} (${url})\n${content}`))
    .join("\n\n");
  return {
    searches: made.map(({ query, pages }) => ({
      query,
      urls: pages.flatMap(({ url }) => url || []),
    })),
    results: results && quotedText(results, MAX_RESULTS),
  };
}
