import { oneLine } from "../base/text/phrases.ts";
import type { Finding } from "./finding.ts";

export function didYouMean({ suggestions }: Finding): string[] {
  return suggestions.length === 0 ? [] : [`Did you mean ${suggestions.join(" or ")}?`];
}

export function inOneLine(finding: Finding): string {
  return oneLine([finding.message, ...didYouMean(finding)].join(" "));
}
