/** Ways to read the environment that belong to no one language. Each finds names in capitals only. */

const NAME = String.raw`([A-Z][A-Z\d]*(?:_[A-Z\d]+)*)`;
/** `envOr("PORT", …)` and `System.get_env("PORT")`, but nothing that sets one, and no `envelope`. */
const BY_HELPER = String.raw`\b(?!\w{0,30}?(?:[sS]et|[pP]ut|[sS]tub|[dD]el|[rR]emove|[mM]ock|[iI]s[A-Z_]|with))\w{0,30}?(?:(?<![a-z])env|Env|getenv)(?:ironment)?(?![a-z])\w{0,30}!?[([ ]\s{0,20}["']${NAME}["'](?!\s*[+%.])`;
/** A struct's tag or a field's attribute. */
const BY_TAG = String.raw`[\x60 ]env(?:config)?:"${NAME}[",]|[(,]\s{0,20}env = "${NAME}"`;
const NAMED = new RegExp(`${BY_HELPER}|${BY_TAG}`, "g");

/** Code that looks a variable up by a computed name, or passes the whole environment on. */
const BY_TABLE =
  /(?<!append\()\bos\.Environ\(\)|\b(?:[gG]etenv|LookupEnv|env::var|environ\.get)\(&?[a-z_]|\b(?:process\.env|environ|ENV)\[[a-z_]|\(\s*process\.env\s*[,)]/;
const LISTED = /^[ \t]+["']([A-Z][A-Z\d]*(?:_[A-Z\d]+)+)["'],/gm;
const KEY = new RegExp(String.raw`^[ \t]+["']?${NAME}["']?: +(?:\{|[\w.]+\()`, "gm");
const MIN_IN_TABLE = 3;
const COMMENT_LINE = /^[ \t]*(?:\/\/|\/?\*|#(?!\[)|--).*/gm;

export interface Environment {
  named: string[];
  /** Names in a list or a table. They count as variables only if some code looks variables up by a computed name. */
  tabled: string[];
  readsByTable: boolean;
}

export function environmentIn(text: string): Environment {
  const code = text.replaceAll(COMMENT_LINE, "");
  const namesBy = (pattern: RegExp): string[] => [
    ...new Set(Array.from(code.matchAll(pattern), (match) => match.findLast(Boolean)!)),
  ];
  const tables = [LISTED, KEY].map(namesBy).filter(({ length }) => length >= MIN_IN_TABLE);
  return { named: namesBy(NAMED), tabled: tables.flat(), readsByTable: BY_TABLE.test(code) };
}
