import type { Node } from "web-tree-sitter";
import type { DefinitionKind, ParsedDefinition } from "../facts.ts";
import type { Source } from "../language.ts";
import { commentAbove } from "./doc.ts";
import { unindentedDefinitions } from "./salvage.ts";
import { headOf, signatureOf, tidied } from "./signature.ts";

/** A definition as it is being read. */
export interface Site {
  node: Node;
  name: string;
  /** What stands before the name: modifiers, keyword and type. */
  head: string;
  parent: ParsedDefinition | undefined;
  /** The nodes around it, outermost first. */
  ancestors: readonly Node[];
  /** The last access label before it, where the language has them. */
  section: string | undefined;
}

/** Where a grammar keeps its definitions. Keys and lists are node types. */
export interface OutlineRules {
  kinds: Record<string, DefinitionKind>;
  /** Nodes that hold definitions, such as a class's body. Function bodies are never entered. */
  holders: readonly string[];
  /** Nodes that are part of the definition in them, such as `export …`. */
  wrappers?: readonly string[];
  /** Default: `//`. */
  lineComment?: string;
  /** Default: the field `name`. */
  names?: (node: Node) => (Node | null | undefined)[] | undefined;
  /** Corrects the kind, or gives null for what is no definition after all. */
  kindOf?: (site: Site) => DefinitionKind | null | undefined;
  /** The type that it belongs to, where it stands outside that type. */
  ownerOf?: (site: Site) => string | undefined;
  /** The access label that this node is, if it is one. */
  sectionOf?: (node: Node) => string | undefined;
  docOf?: (site: Site) => string | undefined;
  isPublic: (site: Site) => boolean;
  /** For a language that needs more of each definition than is kept. */
  onFound?: (site: Site) => void;
}

const CONTAINERS = new Set<DefinitionKind>([
  "class",
  "interface",
  "struct",
  "enum",
  "trait",
  "module",
]);
const MAX_DEPTH = 64;

/** The definitions of a file and of its types, in the file's order. */
export function outline(source: Source, rules: OutlineRules): ParsedDefinition[] {
  const { text, root } = source;
  const lines = text.split("\n");
  const definitions: ParsedDefinition[] = [];
  const wrappers = new Set(rules.wrappers);
  const entered = new Set([...rules.holders, ...wrappers, "ERROR"]);

  function enter(
    holder: Node,
    around: readonly Node[],
    parent?: ParsedDefinition,
    label?: string,
  ): void {
    if (around.length > MAX_DEPTH) return;
    const ancestors = [...around, holder];
    let section = label;
    for (const node of holder.namedChildren) {
      section = rules.sectionOf?.(node) ?? section;
      const found = Object.hasOwn(rules.kinds, node.type)
        ? define({ node, parent, ancestors, section })
        : undefined;
      if (found && CONTAINERS.has(found.kind)) enter(node, ancestors, found);
      else if (!found && entered.has(node.type)) enter(node, ancestors, parent, section);
    }
  }

  /** One node may define several names. Gives the last. */
  function define(place: Omit<Site, "name" | "head">): ParsedDefinition | undefined {
    const { node, parent, ancestors } = place;
    const whole = ancestors[ancestors.findLastIndex(({ type }) => !wrappers.has(type)) + 1] ?? node;
    let definition: ParsedDefinition | undefined;
    for (const name of rules.names?.(node) ?? node.childrenForFieldName("name")) {
      if (!name?.isNamed || name.isMissing) continue;
      const start = headOf(text, whole, name);
      const site = { ...place, name: name.text, head: text.slice(start, name.startIndex) };
      const corrected = rules.kindOf?.(site);
      if (corrected === null) continue;
      const kind = corrected ?? rules.kinds[node.type]!;
      const owner = rules.ownerOf?.(site) ?? parent?.name;
      const doc =
        rules.docOf?.(site) ??
        commentAbove(lines, whole.startPosition.row, rules.lineComment ?? "//");
      definition = {
        name: site.name,
        kind:
          kind === "function" && owner !== undefined && parent?.kind !== "module" ? "method" : kind,
        line: name.startPosition.row + 1,
        end: Math.max(name.startPosition.row + 1, lastLineOf(node)),
        signature: signatureOf(text, start, node, name, kind),
        ...(doc !== undefined && { doc }),
        isPublic: (parent?.isPublic ?? true) && rules.isPublic(site),
        ...(owner !== undefined && { parent: owner }),
      };
      definitions.push(definition);
      rules.onFound?.(site);
    }
    return definition;
  }

  enter(root, []);
  if (!root.hasError) return definitions;
  const known = new Set(definitions.map(({ line }) => line));
  const salvaged = unindentedDefinitions(source)
    .filter(({ row }) => !known.has(row + 1))
    .map(({ name, kind, head, row }) => ({
      name,
      kind,
      line: row + 1,
      end: row + 1,
      signature: tidied(lines[row]!),
      isPublic: rules.isPublic({
        node: root,
        name,
        head,
        parent: undefined,
        ancestors: [],
        section: undefined,
      }),
    }));
  return [...definitions, ...salvaged].toSorted((a, b) => a.line - b.line);
}

/** Some nodes take in the line end after them. */
function lastLineOf({ endPosition }: Node): number {
  return endPosition.column === 0 ? endPosition.row : endPosition.row + 1;
}
