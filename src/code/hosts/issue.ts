import { badInput } from "../../base/errors.ts";
import type { IssueSource } from "./host.ts";
import { canonicalUrl, hostsAt } from "./table.ts";

export interface IssueAddress extends IssueSource {
  /** The issue's page, with no login, query or fragment. */
  page: URL;
}

/** `undefined` for the address of anything but an issue. */
export function parseIssueAddress(written: string): IssueAddress | undefined {
  const url = canonicalUrl(written);
  if (!url) return undefined;
  for (const host of hostsAt(url.hostname)) {
    const source = host.issue(url);
    if (source === "unsupported") {
      throw badInput(
        "issue_not_supported",
        `Issues on ${host.name} can't be read.`,
        "Give the issue's text as the intent.",
      );
    }
    if (source) return { ...source, page: new URL(url.origin + url.pathname) };
  }
  return undefined;
}
