import { wordSet } from "../words.ts";

/**
 * How to read what follows `password =`.
 * - `code`: only quoted text is a literal.
 * - `data`: the same, in a format that holds settings, such as JSON or XML.
 * - `table`: the same, in rows under a heading.
 * - `settings`: so is the rest of the line.
 * - `shell`: so is the next word.
 * - `catalogue`: it is a label, in any language.
 * - `prose`: it may be a literal, a sentence or quoted code.
 */
export type Syntax = "code" | "data" | "table" | "settings" | "shell" | "catalogue" | "prose";

/** By extension, or by the whole name where there is none. Anything else is code. */
const SETTINGS = wordSet(
  "yml yaml ini cfg cnf conf config properties toml env service neon hocon sls cf args",
  "xcconfig htaccess gitconfig nmconnection caddyfile",
);
const DATA = wordSet(
  "json jsonc json5 jsonnet tf tfvars hcl nomad bicep",
  "xml plist csproj vbproj props pubxml settings runsettings jmx mobileconfig",
);
const SHELL = wordSet(
  "sh bash zsh fish ksh bat cmd mk envrc bashrc zshrc profile bash_profile",
  "dockerfile containerfile makefile procfile justfile",
);
const PROSE = wordSet("md mdx markdown rst txt adoc org http rest log diff patch readme feature");
const CATALOGUES = wordSet("po pot xlf xliff arb ftl strings stringsdict resx");

/** `config.yml.example` is written as `config.yml` is. */
const TEMPLATE_SUFFIX =
  /\.(?:example|sample|dist|default|template|tmpl|tpl|tftpl|gotmpl|j2|jinja2?|erb|in|bak|orig|old)$/;
const CATALOGUE_FOLDER = /(?:^|\/)_?(?:locales?|langs?|languages?|i18n|intl|l10n|translations?)\//;
const LOCALE = /[/._][a-z]{2,3}(?:[_@-][a-z\d]{2,8}){0,2}[/.]/;
const CATALOGUE_FILE = /(?:^|\/)(?:strings\.xml|messages[\w-]*\.properties|en(?:[_-]\w\w)?\.\w+)$/;

/** Whether an unquoted word is a variable, or no value at all, outside strings and comments. */
export function needsQuotes(syntax: Syntax): boolean {
  return syntax === "code" || syntax === "data";
}

export function syntaxOf(path: string | undefined): Syntax {
  if (path === undefined) return "prose";
  const lowerPath = path.toLowerCase();
  if (isCatalogue(lowerPath)) return "catalogue";

  const name = lowerPath.slice(lowerPath.lastIndexOf("/") + 1).replace(TEMPLATE_SUFFIX, "");
  const extension = name.slice(name.lastIndexOf(".") + 1);
  if (CATALOGUES.has(extension)) return "catalogue";
  if (SETTINGS.has(extension) || name.startsWith(".env")) return "settings";
  if (DATA.has(extension)) return "data";
  if (extension === "csv" || extension === "tsv") return "table";
  if (SHELL.has(extension) || /^(?:dockerfile|makefile)\./.test(name)) return "shell";
  const hasNoExtension = name.lastIndexOf(".") <= 0;
  return PROSE.has(extension) || hasNoExtension ? "prose" : "code";
}

/** The folder is not enough: `locales/de.json` holds labels, and `i18n/client.ts` is code. */
function isCatalogue(path: string): boolean {
  const folder = path.search(CATALOGUE_FOLDER);
  return (folder !== -1 && LOCALE.test(path.slice(folder + 1))) || CATALOGUE_FILE.test(path);
}
