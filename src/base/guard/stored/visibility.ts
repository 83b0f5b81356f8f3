import type { AccessRules } from "../access.ts";

/** What may be shown today. A snapshot is one, and so are the rules alone. */
export interface Visibility {
  rules: AccessRules;
  /** The repository's listing, where it is open. It lets a file be known by its name alone. */
  files?: readonly { path: string }[];
  unread?: readonly { path: string; reason: string }[];
  /** Other stored records. What they quote of hidden files is withheld wherever it is repeated. */
  related?: readonly unknown[];
  /** Quotes that may hold a secret, although their files are readable. */
  barredQuotes?: readonly string[];
}

/** Stands where something stored was taken out. */
export const WITHHELD = "[withheld]";
