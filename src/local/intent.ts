import { cleanIntent } from "../find/intent.ts";
import type { RepositoryOptions } from "./workspace.ts";

const ONE_ADDRESS = /^https?:\/\/\S+$/i;

/** The intent, cleaned. If it is only an issue's address, the issue's text is fetched and used. */
export async function openIntent(given: string, options: RepositoryOptions): Promise<string> {
  if (!ONE_ADDRESS.test(given.trim())) return cleanIntent(given);
  const { readIssue } = await import("./hosted/issue.ts");
  return cleanIntent((await readIssue(given.trim(), options)) ?? given);
}
