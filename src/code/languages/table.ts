import { posix } from "node:path";
import { c, cpp } from "./c.ts";
import { csharp } from "./csharp.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript, svelte, typescript, vue } from "./javascript.ts";
import { kotlin } from "./kotlin.ts";
import type { Language } from "./language.ts";
import { php } from "./php.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";

const LANGUAGES = [
  c,
  cpp,
  csharp,
  go,
  java,
  javascript,
  kotlin,
  php,
  python,
  ruby,
  rust,
  svelte,
  typescript,
  vue,
];

export interface Dialect {
  language: Language;
  grammar: string;
}

const DIALECTS = new Map<string, Dialect>(
  LANGUAGES.flatMap((language) =>
    Object.entries(language.grammars).map(([extension, grammar]) => [
      `.${extension}`,
      { language, grammar },
    ]),
  ),
);

/** How to parse a file, if it is in a language that we parse. */
export function dialectOf(path: string): Dialect | undefined {
  return DIALECTS.get(posix.extname(path));
}
