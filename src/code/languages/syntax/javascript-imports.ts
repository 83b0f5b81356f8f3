import type { Node } from "web-tree-sitter";
import { groupBy, uniqueBy } from "../../../base/lists.ts";
import type { Import } from "../facts.ts";
import type { Source } from "../language.ts";
import { scriptSources } from "./components.ts";
import { matchesInCode } from "./in-code.ts";
import { fieldText, unquoted } from "./nodes.ts";

/** In a path, a part that is computed. */
const ANY = "*";
const REFERENCE = /^\/\/\/ ?<reference path=["']([^"'\n]+)/gm;
const DECORATOR = /^[ \t]*@\w/m;

/** What each call loads, given its arguments. */
const CALLS: readonly [callee: RegExp, (values: Node[]) => Import[]][] = [
  [/require|import/, loaded],
  [/import\.meta\.glob(?:Eager)?|Astro\.glob/, globbed],
  [/require\.context|import\.meta\.webpackContext/, context],
  [/require\.resolve|import\.meta\.resolve/, ([path]) => fileAt(path)],
  [/URL/, ([path, base]) => (base?.text === "import.meta.url" ? fileAt(path) : [])],
  [/importScripts/, (paths) => paths.flatMap(fileAt)],
  [
    /(?:window\.|self\.)?(?:Shared)?Worker|(?:\w+\.)?fork|(?:\w+\.){0,2}(?:serviceWorker\.register|\w+Worklet\.addModule)/,
    ([path]) => fileAt(path),
  ],
];
const CALL = new RegExp(
  String.raw`(?<![\w$]|[^.]\.)(?:${CALLS.map(([callee]) => `(${callee.source})`).join("|")})\s*(?:<[^()\n]{1,200}>)?\(`,
  "g",
);

/** The form `file` is a path that may lead to code, and `glob` stands for many. */
export function importsIn(source: Source): Import[] {
  const { root, text, path } = source;
  const statements = root.descendantsOfType(["import_statement", "export_statement"]);
  const called = matchesInCode(source, CALL).flatMap((match) => {
    const bracket = match.index + match[0].length - 1;
    const list = root.descendantForIndex(bracket, bracket + 1)?.parent;
    const values = list?.namedChildren.filter(
      (node) => node.type !== "comment" && node.startIndex > bracket,
    );
    return CALLS[match.slice(1).findIndex(Boolean)]![1](values ?? []);
  });
  const scripts = /\.(?:vue|svelte|astro)$/.test(path) ? scriptSources(text) : [];
  const isForTypes = typeImportTest(source);
  const imports: Import[] = [
    ...statements.map((statement): Import => {
      const specifier = unquoted(fieldText(statement, "source"));
      if (specifier.includes(ANY)) return { specifier, form: "glob" };
      return isForTypes(statement) ? { specifier, isTypeOnly: true } : { specifier };
    }),
    ...called,
    ...Array.from(text.matchAll(REFERENCE), ([, specifier = ""]): Import => ({
      specifier,
      form: "file",
      isTypeOnly: true,
    })),
    ...scripts.map((specifier): Import => ({ specifier, form: "file" })),
  ];
  return uniqueBy(
    imports.filter(({ specifier }) => specifier !== ""),
    (imported) => JSON.stringify(imported),
  );
}

/** TypeScript drops an import whose names are used only as types, unless a decorator may need them. */
function typeImportTest({ root, text }: Source): (statement: Node) => boolean {
  const types = DECORATOR.test(text) ? [] : root.descendantsOfType("type_identifier");
  const asTypes = groupBy(types, (node) => node.text);
  let everywhere: Map<string, string[]> | undefined;

  return (statement) => {
    const clause = statement.child(1);
    if (clause?.type === "type") return true;
    if (asTypes.size === 0 || clause?.type !== "import_clause") return false;
    const names = clause.descendantsOfType("identifier").map((node) => node.text);
    if (names.length === 0 || !names.every((name) => asTypes.has(name))) return false;
    const [all, own] = [(everywhere ??= wordsIn(text)), wordsIn(statement.text)];
    return names.every(
      (name) => all.get(name)?.length === asTypes.get(name)!.length + (own.get(name)?.length ?? 0),
    );
  };
}

function wordsIn(text: string): Map<string, string[]> {
  return groupBy(text.match(/[\w$]+/g) ?? [], (word) => word);
}

/** A path as it is spelled out, with a star for each part that is computed. */
function pathOf(node: Node | null | undefined, depth = 0): string {
  if (!node || depth > 20) return ANY;
  const inner = (part: Node | null): string => pathOf(part, depth + 1);
  if (node.type === "string") return unquoted(node.text);
  if (node.type === "template_string")
    return node.namedChildren
      .map((part) =>
        part.type === "template_substitution" ? inner(part.firstNamedChild) : part.text,
      )
      .join("");
  if (node.type === "binary_expression" && fieldText(node, "operator") === "+")
    return inner(node.childForFieldName("left")) + inner(node.childForFieldName("right"));
  if (
    node.type === "call_expression" &&
    /^(?:(?:path\.)?(?:join|resolve)|pathToFileURL)$/.test(fieldText(node, "function"))
  )
    return (node.childForFieldName("arguments")?.namedChildren ?? []).map(inner).join("/");
  if (node.type === "member_expression" && fieldText(node, "property") === "href")
    return inner(node.childForFieldName("object"));
  return /^(?:__dirname|import\.meta\.dirname)$/.test(node.text) ? "." : ANY;
}

function loaded([value]: Node[]): Import[] {
  const specifier = pathOf(value);
  // `path.resolve("config")` starts from the working folder, and is no package's name.
  const isJoined =
    /^(?:call|member)_expression$/.test(value?.type ?? "") && !specifier.startsWith(".");
  if (!specifier.includes(ANY)) return [isJoined ? { specifier, form: "file" } : { specifier }];
  // As for a bundler, a computed name needs a folder of its own, or an extension.
  const isBounded = /^[^*\w]*\w[^*]*\/[^/*]*\*|^\.\.?\/.*\*\.\w+$/.test(specifier);
  if (!isBounded) return [];
  return [{ specifier: specifier.replaceAll(/\*+/g, ANY).replace(/\/\*$/, "/**"), form: "glob" }];
}

function fileAt(value: Node | undefined): Import[] {
  const specifier = pathOf(value);
  return specifier.includes(ANY) ? loaded([value!]) : [{ specifier, form: "file" }];
}

function globbed([value, options]: Node[]): Import[] {
  const base = /\bbase: *["'`]([^"'`]+)/.exec(options?.text ?? "")?.[1];
  const globs = (value?.type === "array" ? value.namedChildren : [value])
    .filter((node) => node?.type.endsWith("string"))
    .map((node) => pathOf(node))
    .map((glob) => (base ? glob.replace(/(?<=^!?)(?=\.\.?\/)/, () => `${base}/`) : glob));
  const except = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  return globs
    .filter((glob) => !glob.startsWith("!"))
    .map((specifier) => ({ specifier, form: "glob", except }));
}

function context([folder, ...options]: Node[]): Import[] {
  if (folder?.type !== "string") return [];
  const [isFlat, filter] = ["false", "regex_pattern"].map(
    (type) => options.flatMap((option) => option.descendantsOfType(type))[0],
  );
  // A loader may stand before the folder.
  const path = pathOf(folder).split("!").at(-1);
  return [{ specifier: `${path}/${isFlat ? "*" : "**"}`, form: "glob", only: filter?.text }];
}
