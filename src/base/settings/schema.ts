import * as z from "zod/mini";
import { ENCODING_NAMES, encodingNamed } from "../text/decode.ts";
import { MAX_TIMEOUT_SECONDS, SANDBOX_CHOICES } from "./defaults.ts";
import { EVERY_REPOSITORY } from "./encodings.ts";

const text = (error: string) => z.string({ error }).check(z.trim(), z.minLength(1, { error }));

const patterns = (error: string) => z.array(text(error), { error });

const encodingName = z.pipe(
  z.pipe(z.string({ error: ENCODING_NAMES }), z.transform(encodingNamed)),
  z.string({ error: ENCODING_NAMES }),
);

/** One name alone, as written by hand, goes for every repository. */
const encodings = z.pipe(
  z.transform((value) => (typeof value === "string" ? { [EVERY_REPOSITORY]: value } : value)),
  z.record(z.string(), encodingName, { error: ENCODING_NAMES }),
);

function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER) {
  const range = most < Number.MAX_SAFE_INTEGER ? `from ${least} to ${most}` : `of ${least} or more`;
  const error = `a whole number ${range}`;
  return z.int({ error }).check(z.gte(least, { error }), z.lte(most, { error }));
}

/** What the user may save. Each error completes the sentence "KEY must be …". */
export const savedSettingsSchema = z.partial(
  z.object({
    model: text("a name of the form PROVIDER/NAME"),
    base_url: text("an http or https address"),
    model_command: text("a command line"),
    hide: patterns("a list of path patterns"),
    allow: patterns("a list of path patterns"),
    encoding: encodings,
    check_context_tokens: wholeNumber(2000),
    scan_context_tokens: wholeNumber(2000),
    chat_context_tokens: wholeNumber(8000),
    model_timeout_seconds: wholeNumber(1, MAX_TIMEOUT_SECONDS),
    cache_max_mb: wholeNumber(1),
    sandbox: z.enum(SANDBOX_CHOICES, { error: `one of ${SANDBOX_CHOICES.join(", ")}` }),
    fetch_max_mb: wholeNumber(1),
  }),
);

export const SETTING_KEYS = z.keyof(savedSettingsSchema).options;

export type SavedSettings = z.infer<typeof savedSettingsSchema>;
export type SettingKey = keyof SavedSettings;
