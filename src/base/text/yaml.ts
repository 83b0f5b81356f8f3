import { Composer, type CST, isMap, Lexer, Parser } from "yaml";
import { MAX_DEPTH, TOO_DEEP } from "./nesting.ts";

/**
 * The first document. Tags that a tool adds, such as GitLab's `!reference`, are passed over.
 * An error's message quotes nothing, as that might be a secret.
 */
export function parseYaml(text: string, { keysOnce = false } = {}): unknown {
  // The library's own look for repeated keys costs the square of their number.
  const composer = new Composer({ uniqueKeys: false, merge: true, logLevel: "silent" });
  const [document] = composer.compose(tokensOf(text), true, text.length);
  const error = document?.errors[0];
  if (error) {
    const line = text.slice(0, error.pos[0]).split("\n").length;
    throw new Error(`it is not valid YAML on line ${line}`);
  }
  const keys = isMap(document?.contents) ? document.contents.items.map(({ key }) => key) : [];
  if (keysOnce && new Set(keys.map(String)).size < keys.length)
    throw new Error("a key is given twice");
  try {
    // An alias can make a value hold itself, and no walk of that would end. JSON refuses it.
    return JSON.parse(JSON.stringify(document?.toJS({ maxAliasCount: 2000 }) ?? null));
  } catch {
    throw new Error("its aliases can't be resolved");
  }
}

function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > MAX_DEPTH) throw new Error(TOO_DEEP);
  }
  yield* parser.end();
}
