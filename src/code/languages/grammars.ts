import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Language, Parser } from "web-tree-sitter";

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/** A grammar is loaded when the first file needs it, and kept. */
export function parserFor(grammar: string): Promise<Parser> {
  const parser = parsers.get(grammar) ?? load(grammar);
  parsers.set(grammar, parser);
  return parser;
}

async function load(grammar: string): Promise<Parser> {
  await (runtime ??= Parser.init());
  return new Parser().setLanguage(await Language.load(locate(grammar)));
}

/** The build copies the grammars beside this module. From source, they are in their packages. */
function locate(grammar: string): string {
  const file = `tree-sitter-${grammar}.wasm`;
  const copied = fileURLToPath(new URL(`grammars/${file}`, import.meta.url));
  if (existsSync(copied)) return copied;
  const require = createRequire(import.meta.url);
  if (grammar === "kotlin")
    return require.resolve("@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm");
  return join(require.resolve("@vscode/tree-sitter-wasm/package.json"), "../wasm", file);
}
