import { counted, shortened } from "../../base/text/phrases.ts";
import type { Module } from "../modules.ts";
import { mostImportedBy, shortName } from "./structure.ts";

const MAX_NODES = 12;
/** Drawing every edge would make the map unreadable. */
const MAX_ARROWS_EACH = 2;
const MAX_LABEL = 60;

/** A Mermaid flowchart of the main modules, each with arrows to those that it imports most. */
export function moduleMap(modules: readonly Module[]): string {
  const main = modules.slice(0, MAX_NODES);
  // A box with no arrow says nothing, and is drawn across the arrows of others.
  const linked = main.filter(({ path, imports }) =>
    main.some((other) => Object.hasOwn(imports, other.path) || Object.hasOwn(other.imports, path)),
  );
  const shown = linked.length > 0 ? linked : main;
  const ids = new Map(shown.map(({ path }, at) => [path, `m${at}`]));
  const nodes = shown.map(
    ({ path, files }) =>
      `${ids.get(path)}["${asText(shortName(path, modules))}<br>${counted(files, "file")}"]`,
  );
  const arrows = shown.flatMap((module) =>
    mostImportedBy(module)
      .filter(([other]) => ids.has(other))
      .slice(0, MAX_ARROWS_EACH)
      .map(([other, count]) => `${ids.get(module.path)} -->|${count}| ${ids.get(other)}`),
  );
  return ["flowchart LR", ...nodes, ...arrows].join("\n  ");
}

/** Mermaid reads tags, Markdown and directives inside a label, so every sign is written as its code. */
function asText(name: string): string {
  return shortened(name, MAX_LABEL).replaceAll(
    /[^\p{L}\p{N} ./-]|(?<=[.-]) /gu,
    (sign) => `#${sign.codePointAt(0)};`,
  );
}
