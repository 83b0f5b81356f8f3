import { redact } from "../redact.ts";
import { isRecord } from "../redacted-json.ts";
import { textGuard } from "./text.ts";
import { PATH_LIST_KEYS, restsOnHidden } from "./traces.ts";
import { type Visibility, WITHHELD } from "./visibility.ts";

/**
 * Everything stored passes through here on its way to a model or an agent, and is checked against today's
 * rules, which may be stricter than when it was stored. Prompts and exports take a `Guarded` record, which
 * only `guardRecord` can make.
 */

const GUARDED = Symbol("guarded");

export type Guarded<T> = T & { readonly [GUARDED]: true };

/** These can look like a path in the repository, and never are one. */
const IDENTITY_KEYS = new Set(["id", "repository", "folder", "branch", "ref", "model"]);
/** Titles, and what people wrote. */
const WORDS_KEYS = new Set(["title", "intent", "description", "asked"]);

/**
 * A copy of a record with nothing of the files that are hidden today, and redacted again. It goes
 * by the names of fields and not by a schema, so a field that is added later is guarded too.
 *
 * - A part that cites a hidden file, or gives one as its `path` or `source`, is left out.
 * - In text, a sentence that names such a file or repeats its lines is withheld.
 */
export function guardRecord<T extends object>(
  record: T,
  parse: (json: unknown) => T,
  visibility: Visibility,
): Guarded<T> {
  const related = [record, ...(visibility.related ?? [])];
  const { accessTo, prose, words } = textGuard({ ...visibility, related });

  function guardText(text: string, key: string): string {
    if (IDENTITY_KEYS.has(key)) return redact(text);
    // A value of an enum must stay one.
    if (/^[a-z_]+$/.test(text)) return text;
    return WORDS_KEYS.has(key) ? words(text) : prose(text);
  }

  /** A quote from a readable file must stay as that file has it. */
  function guardQuote(quote: string, citation: object): string {
    if (visibility.barredQuotes?.includes(quote)) return WITHHELD;
    return redact(quote, "path" in citation ? String(citation.path) : undefined);
  }

  /** Nothing, for what is left out. */
  function guard(value: unknown, key: string): unknown {
    if (typeof value === "string")
      return PATH_LIST_KEYS.has(key) && accessTo(value) === "never_read"
        ? undefined
        : guardText(value, key);
    if (Array.isArray(value))
      return value
        .map((each) => guard(each, key))
        .filter((each) => each !== undefined && each !== WITHHELD);
    if (!isRecord(value)) return value;
    return restsOnHidden(value, accessTo) ? undefined : guardFields(value);
  }

  function guardFields(part: object): Record<string, unknown> {
    const fields = Object.entries(part).flatMap(([key, value]: [string, unknown]) => {
      const guarded =
        key === "quote" && typeof value === "string" ? guardQuote(value, part) : guard(value, key);
      return guarded === undefined || (/[./]/.test(key) && words(key) !== key)
        ? []
        : [[key, guarded] as const];
    });
    return Object.fromEntries(fields);
  }

  return { ...parse(guardFields(record)), [GUARDED]: true };
}
