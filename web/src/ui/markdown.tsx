import { Lexer, type MarkedToken, type Token } from "marked";
import { Fragment, type ReactNode, useMemo } from "react";
import { Code } from "./prose.tsx";

/** Renders a span of code in a custom way, or returns undefined for the default. */
type CodeLook = (text: string) => ReactNode;

/**
 * A model's Markdown, as paragraphs, lists, emphasis and code. HTML, links and images are printed
 * as they were written, so that nothing a model says can load or lead anywhere.
 */
export function Markdown({ children: text, code }: { children: string; code?: CodeLook }) {
  const tokens = useMemo(() => tokensOf(text), [text]);
  return <div className="min-w-0 space-y-2.5">{printed(tokens, code)}</div>;
}

function tokensOf(text: string): Token[] {
  try {
    return Lexer.lex(text);
  } catch {
    // Nested too deeply.
    return [{ type: "html", raw: text, text, block: true }];
  }
}

function printed(tokens: Token[], code?: CodeLook): ReactNode {
  return tokens.map((token, index) => (
    <Fragment key={index}>{isBuiltIn(token) ? printedOne(token, code) : token.raw}</Fragment>
  ));
}

function isBuiltIn(token: Token): token is MarkedToken {
  return token.type !== "generic";
}

function printedOne(token: MarkedToken, code?: CodeLook): ReactNode {
  const inner = "tokens" in token && token.tokens ? printed(token.tokens, code) : undefined;
  // oxlint-disable-next-line typescript/switch-exhaustiveness-check -- All else stays as written.
  switch (token.type) {
    case "space":
      return null;
    case "paragraph":
      return <p className="whitespace-pre-line">{inner}</p>;
    case "heading":
      return <p className="pt-1 font-semibold">{inner}</p>;
    case "blockquote":
      return <blockquote className="space-y-2 border-l-2 pl-3 text-soft">{inner}</blockquote>;
    case "list": {
      const List = token.ordered ? "ol" : "ul";
      return (
        <List
          start={token.start === "" ? undefined : token.start}
          className={`space-y-1 pl-5 marker:text-faint ${token.ordered ? "list-decimal" : "list-disc"}`}
        >
          {printed(token.items, code)}
        </List>
      );
    }
    case "list_item":
      return <li className="space-y-1.5">{inner}</li>;
    case "code":
      return <Block>{token.text}</Block>;
    case "table":
      return <Block>{token.raw.trim()}</Block>;
    case "hr":
      return <hr />;
    case "strong":
      return <strong className="font-semibold">{inner}</strong>;
    case "em":
      return <em>{inner}</em>;
    case "codespan":
      return code?.(token.text) ?? <Code>{token.text}</Code>;
    case "br":
      return <br />;
    case "escape":
      return token.text;
    case "text":
      return inner ?? token.raw;
    default:
      return token.raw.includes("\n") ? (
        <span className="block whitespace-pre-wrap">{token.raw.trim()}</span>
      ) : (
        token.raw
      );
  }
}

function Block({ children }: { children: string }) {
  return (
    <pre tabIndex={0} className="overflow-x-auto rounded-md border bg-sunken px-3 py-2 text-xs/5">
      {children}
    </pre>
  );
}
