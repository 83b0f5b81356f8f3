import { cleanIntent } from "../find/intent.ts";
import type { RepositoryOptions } from "./workspace.ts";

const ONE_ADDRESS = /^https?:\/\/\S+$/i;

/** The intent, cleaned. One that is nothing but an issue's address stands for that issue. */
export async function openIntent(given: string, options: RepositoryOptions): Promise<string> {
  if (!ONE_ADDRESS.test(given.trim())) return cleanIntent(given);
  const { readIssue } = await import("./hosted/issue.ts");
  return cleanIntent((await readIssue(given.trim(), options)) ?? given);
}
