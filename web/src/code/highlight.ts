import type { RootContent } from "hast";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import { common, createLowlight } from "lowlight";

export interface Token {
  text: string;
  className?: string;
}

const lowlight = createLowlight({ ...common, dockerfile });
lowlight.registerAlias({ xml: ["vue", "svelte", "erb", "csproj"], json: ["ipynb"] });

/** Highlighting blocks the page, so a huge text is shown plain. */
const MAX_CHARACTERS = 200_000;

/** Each line's tokens. They are data for React to print, so code never becomes markup. */
export function highlight(path: string, text: string): Token[][] | undefined {
  const language = path.split(/[./]/).at(-1)!.toLowerCase();
  if (!lowlight.registered(language) || text.length > MAX_CHARACTERS) return undefined;

  const lines: Token[][] = [[]];
  function walk(node: RootContent, className?: string) {
    if (node.type === "element") {
      for (const child of node.children) walk(child, [node.properties.className].flat().join(" "));
    } else if (node.type === "text") {
      for (const [index, part] of node.value.split("\n").entries()) {
        if (index > 0) lines.push([]);
        lines.at(-1)!.push({ text: part, className });
      }
    }
  }
  for (const node of lowlight.highlight(language, text).children) walk(node);
  return lines;
}
