import { folderOf } from "../../../../base/text/paths.ts";
import { captures } from "../../manifests/data.ts";
import { is, splitAt, type Token } from "../../syntax/tokens.ts";
import { joined } from "../paths.ts";
import { boundedRegExp } from "../patterns.ts";
import { type Alias, patternAlias, prefixAlias } from "./alias.ts";
import { type Config, configOf, type Expression, expressionAt, stringOf } from "./config-values.ts";

/** Tools differ in their files' names, but they write aliases in a few ways, so no tool is looked for by name. */

export const BUNDLER_CONFIG =
  /(?:^|\/)(?:[^/]*(?:conf(?:ig)?(?:[.-][^/]*)?|(?:webpack|rspack|rollup|vite|esbuild|alias|babelrc|umirc|gatsby-node|gulpfile)[^/]*)|build|bundle|(?:config|build|webpack|\.storybook)\/(?:webpack\/)?[^/]+)\.[cm]?[jt]s$|(?:^|\/)(?:\.babelrc|\.swcrc|(?:\.babelrc|(?:babel|jest)\.config)\.json)$/;

/** `alias: {…}`, `resolveAlias`, `addWebpackAlias({…})`, `_moduleAliases`, and Jest's and Metro's names. */
const ALIASES = /^(?:\w*[aA]lias(?:es|Map)?|moduleNameMapper|extraNodeModules)$/;
const ROOTS = /^(?:root|modules|modulePaths|moduleDirectories|nodePaths)$/;
const ENTRIES = /^(?:entry|entryPoints|input)$/;
const MAY_HAVE_ANY =
  /alias|moduleNameMapper|extraNodeModules|srcDir|files\W+lib|rootPathSuffix|modules['"]? ?[:.]|module(?:-resolver|Paths|Directories)|node_?Path|"paths"|\b(?:extensions|entry|entryPoints|input)['"]? ?:|sourceExts/i;
/** What an alias's path may start from, other than the config's folder. */
const BASES = /^(?:root|rootDir|baseUrl|context)$/;
const LOCAL_IMPORT = /\b(?:from|require\()\s*["'](\.\.?\/[^"'\n]+)["']/g;

interface BundlerConfig {
  aliases: Alias[];
  /** Folders in which bare names are looked for, as in `node_modules`. */
  roots: string[];
  /** Further folders, in the repository, that its paths may start from. */
  bases: string[];
  /** `.desktop` of the extension `.desktop.ts`. */
  suffixes: string[];
  /** The files that a build starts from, each with the name of its output, or else "". */
  entries: [name: string, path: string][];
}

/** The files that a config may take its aliases, or their paths, from. */
export function modulesNamedIn(path: string, text: string): string[] {
  if (!BUNDLER_CONFIG.test(path) || !/alias/i.test(text)) return [];
  return captures(text, LOCAL_IMPORT).flatMap((written) => {
    const stem = joined(folderOf(path), written.replace(/\.[cm]?[jt]s$/, ""));
    return [".js", ".ts", ".cjs", ".mjs", ".mts", "/index.js", "/index.ts"].map(
      (end) => stem + end,
    );
  });
}

export function readBundlerConfig(
  path: string,
  settings: ReadonlyMap<string, string>,
): BundlerConfig {
  const text = settings.get(path)!;
  const imported = modulesNamedIn(path, text).filter((other) => settings.has(other));
  const found: BundlerConfig = {
    aliases: [],
    roots: captures(text, /\bNODE_PATH=([\w./-]+)/g),
    bases: imported.map(folderOf),
    suffixes: [],
    entries: [],
  };
  const isList = /alias[^/]*$/i.test(path);
  if (!isList && !MAY_HAVE_ANY.test(text)) return found;
  const config = tryConfig(
    text,
    imported.map((other) => settings.get(other)!),
  );
  if (!config) return found;

  for (const level of config.levels) {
    for (const [at, token] of level.entries()) {
      if (token.type !== "word" && token.type !== "string") continue;
      const value = (): Expression => (is(level[at + 1], ":") ? expressionAt(level, at + 2) : []);
      const add = (...keys: string[]): void => {
        const paths = config.pathsOf(value()).map((folder) => `./${folder}`);
        if (paths.length > 0) found.aliases.push(...keys.map((key) => prefixAlias(key, paths)));
      };
      if (BASES.test(token.text))
        found.bases.push(
          ...config.pathsOf(value()).map((folder) => joined(folderOf(path), folder)),
        );
      const isTable =
        ALIASES.test(token.text) ||
        (isList && is(token, "exports", "default")) ||
        (token.text === "paths" && path.endsWith(".swcrc"));
      if (isTable) found.aliases.push(...aliasesAfter(config, level, at));
      else if (ROOTS.test(token.text))
        found.roots.push(
          ...config.pathsOf(is(level[at + 1], ".") ? (level[at + 3]?.inner ?? []) : value()),
        );
      else if (ENTRIES.test(token.text)) found.entries.push(...entriesIn(config, value()));
      else if (token.text === "extensions" || token.text === "sourceExts")
        found.suffixes.push(
          ...config
            .pathsOf(value())
            .flatMap((ending) => /^\.?((?!d\.)\w+)\.[jt]sx?$/.exec(ending)?.slice(1) ?? [])
            .map((name) => `.${name}`),
        );
      else if (token.text === "srcDir" && path.includes("nuxt.config")) add("~", "@");
      else if (token.text === "lib" && path.includes("svelte.config")) add("$lib");
      else if (token.text === "rootPathSuffix")
        add(level.find((_, place) => level[place - 2]?.text === "rootPathPrefix")?.text ?? "~");
    }
  }
  return found;
}

function tryConfig(text: string, imported: readonly string[]): Config | undefined {
  try {
    return configOf(text, imported);
  } catch {
    // It nests too deep to be a config.
    return undefined;
  }
}

function entriesIn({ entriesOf, pathsOf }: Config, value: Expression): BundlerConfig["entries"] {
  const named = entriesOf(value).map(([key, paths]) => [key.text, paths] as const);
  // A list of several does not say which is the module.
  return (named.length > 0 ? named : [["", value] as const]).flatMap(([name, paths]) => {
    const [path, ...others] = pathsOf(paths);
    return path === undefined || others.length > 0 ? [] : [[name, path]];
  });
}

function aliasesAfter(config: Config, level: Expression, at: number): Alias[] {
  const { entriesOf, itemsOf, pathsOf } = config;
  const isJest = level[at]!.text === "moduleNameMapper";
  const rest = expressionAt(level, at + 1);
  const [next, member] = rest;

  function alias([key]: Expression, value: Expression = []): Alias[] {
    if (!key || key.type === "group") return [];
    const written = key.type === "string" ? stringOf(key) : key.text;
    const targets = pathsOf(value).map((target) => target.replace(/^(?:\.\/)?<rootDir>/, "."));
    // Jest swaps every file of a type, such as `\.svg$`, for one stand-in.
    if (isJest && written.includes("\\.") && !targets.some((target) => /\$\d/.test(target)))
      return [];
    const literal = key.type === "mark" ? /^\/(.+)\//.exec(written)?.[1] : undefined;
    if (literal === undefined && !isJest && !written.startsWith("^"))
      return [prefixAlias(written, targets)];
    const pattern = boundedRegExp(literal ?? written);
    return pattern ? [patternAlias(pattern, targets, literal === undefined)] : [];
  }

  function fromArguments({ inner }: Token): Alias[] {
    const [key, value] = splitAt(inner, ",");
    return key?.[0]?.type === "string" ? alias(key, value) : fromTable(inner);
  }

  function fromTable(value: Expression): Alias[] {
    const items = itemsOf(value).flatMap((item) => {
      if (is(item[0], "[")) return fromArguments(item[0]!);
      const fields = new Map(entriesOf(item).map(([key, field]) => [key.text, field]));
      return alias(
        fields.get("find") ?? fields.get("name") ?? [],
        fields.get("replacement") ?? fields.get("alias"),
      );
    });
    const entries = entriesOf(value).flatMap(([key, target]) =>
      key.text === "entries" || key.text === "map" ? fromTable(target) : alias([key], target),
    );
    return [...items, ...entries];
  }

  const assigned = rest.slice(rest.findIndex((token) => is(token, "=")) + 1);
  const isShorthand = !next && (at === 0 || is(level[at - 1], ","));
  if (isShorthand || is(level[at - 1], "const", "let", "var")) return fromTable([level[at]!]);
  if (is(next, "(")) return fromArguments(next!);
  // `alias.set("@", …).set(…)`, `alias.push({…})`
  if (is(next, ".") && is(rest[2], "("))
    return rest.flatMap((call) =>
      is(call, "(")
        ? fromArguments(
            is(member, "push", "unshift") ? { ...call, inner: [{ ...call, text: "[" }] } : call,
          )
        : [],
    );
  // `alias["@"] = …`, `alias.cart = …`
  if (is(next, "[", ".") && assigned.length < rest.length)
    return alias(is(next, "[") ? next!.inner : [member!], assigned);
  // `Object.assign(config.resolve.alias, {…})`
  if (is(level[at + 1], ",") && is(level[at - 1], "."))
    return fromTable(expressionAt(level, at + 2));
  return is(next, ":", "=", "{", "[") ? fromTable(assigned) : [];
}
