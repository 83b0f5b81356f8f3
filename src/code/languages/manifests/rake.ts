import type { Command, Reader } from "./declared.ts";

const DECLARATION = /^( *)(desc|namespace|task)[ (]+(?::?(\w+)|(["'])(.+?)\4)/gm;

export const readRakefile: Reader = (text) => {
  const commands: Command[] = [];
  let namespaces: { name: string; depth: number }[] = [];
  let does = "";
  for (const [, indent, keyword, symbol, , quoted] of text.matchAll(DECLARATION)) {
    const name = symbol ?? quoted!;
    namespaces = namespaces.filter(({ depth }) => depth < indent!.length);
    if (keyword === "namespace") namespaces.push({ name, depth: indent!.length });
    if (keyword === "task") {
      const path = [...namespaces.map((namespace) => namespace.name), name];
      commands.push({ run: `rake ${path.join(":")}`, does });
    }
    does = keyword === "desc" ? name : "";
  }
  return { commands };
};
