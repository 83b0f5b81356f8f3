import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Token } from "./highlight.ts";

/** Each line's tokens. They are plain until the grammars have loaded. */
export function useTokens(path: string, text: string) {
  const { data: highlight } = useQuery({
    queryKey: ["grammars"],
    queryFn: async () => (await import("./highlight.ts")).highlight,
    staleTime: "static",
  });
  return useMemo(
    () => highlight?.(path, text) ?? text.split("\n").map((line): Token[] => [{ text: line }]),
    [highlight, path, text],
  );
}

/** One line, with its newline. */
export function Tokens({ tokens }: { tokens: Token[] }) {
  return (
    <>
      {tokens.map((token, at) => (
        <span key={at} className={token.className}>
          {token.text}
        </span>
      ))}
      {"\n"}
    </>
  );
}
