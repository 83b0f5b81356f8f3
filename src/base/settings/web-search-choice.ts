import { badInput } from "../errors.ts";
import type { Environment } from "./home.ts";
import { variable } from "./model-choice.ts";

export interface WebSearchChoice {
  apiKey: string;
  address: URL;
}

const TAVILY = "https://api.tavily.com/search";

/** Only a key that was set for this turns the search on. TAVILY_API_KEY may be another program's. */
export function chooseWebSearch(env: Environment): WebSearchChoice | undefined {
  const apiKey = variable(env, "GROUNDPLAN_WEB_SEARCH_KEY");
  if (apiKey === undefined) return undefined;
  const address = variable(env, "GROUNDPLAN_WEB_SEARCH_URL") ?? TAVILY;
  if (/^https?:\/\//i.test(address) && URL.canParse(address))
    return { apiKey, address: new URL(address) };
  throw badInput(
    "bad_web_search_address",
    "GROUNDPLAN_WEB_SEARCH_URL is not an http or https URL.",
    `Give it in full, or unset it to use ${TAVILY}.`,
  );
}
