import { oneLine } from "../../base/text/phrases.ts";
import { locateQuote } from "../../code/citations/locate-quote.ts";
import { roleOf } from "../../code/repo/role.ts";
import type { Scan } from "../../scan/schema.ts";
import type { BlockName, Fact } from "../entries.ts";
import { divergence, unplannedChange } from "../round/supported.ts";
import type { Dropped } from "../schema.ts";
import { type CitedFile, supportFor } from "./commands.ts";
import { mentions } from "./mentions.ts";

/** Returns the fact, limited to what its file supports, or the reason to drop it. */
type Test = (fact: Fact, file: CitedFile, scan: Scan) => Fact | Dropped["reason"];

/** What code can test of a fact, beyond that its files are there. */
export const TESTS: Partial<Record<BlockName, Test>> = {
  existing_self_description(fact, { path, text }) {
    const describes =
      /(?:^|\/)readme[^/]*$|\.(?:gemspec|cabal)$|(?:^|\/)setup\.py$/i.test(path) ||
      roleOf(path) === "config";
    const place = describes && locateQuote(text, fact.quote ?? "", 1);
    if (!place) return "not_borne_out";
    return { ...standingIn(path, fact), quote: oneLine(place.matched), line: place.start };
  },

  commands(fact, file, scan) {
    const support = supportFor(fact.value ?? "", file, scan);
    if (support === "none" || (support === "uses" && fact.source !== undefined))
      return "not_borne_out";
    return support === "stands" ? fact : deducedFrom(file.path, fact);
  },

  dependencies(fact, { path, text }, scan) {
    const name = packageName(fact.name ?? "");
    const manifest = scan.dependencies?.items.find(({ source }) => source === path);
    const declared = Object.keys({ ...manifest?.runtime, ...manifest?.development });
    const isListed = declared.some((full) => shortNames(packageName(full)).includes(name));
    // A manifest's scripts and keywords hold many words that name no dependency.
    const isListComplete = declared.length > 0 && manifest?.cut === 0;
    return isListed || (!isListComplete && mentions(packageName(text), name))
      ? fact
      : "not_borne_out";
  },

  env_vars(fact, { text }, scan) {
    if (mentions(text, fact.name ?? "")) return fact;
    const reader = scan.env_vars?.items.find(({ name }) => name === fact.name)?.files.items[0];
    if (reader !== undefined) return standingIn(reader, fact);
    // Settings libraries build a variable's name from a prefix and a field.
    const lastWord = fact.name?.split("_").at(-1)?.toLowerCase() ?? "";
    const isBuilt = fact.source === undefined && text.toLowerCase().includes(lastWord);
    return isBuilt ? fact : "not_borne_out";
  },

  api_surface(fact, { path, text }) {
    // Routers join prefixes and name parameters in their own ways, so only the last word must show.
    const words = fact.name?.replaceAll(/\{[^}]*\}|<[^>]*>|:\w+/g, "").match(/[\p{L}\d_]+/gu);
    const lastWord = words?.at(-1)?.toLowerCase() ?? "";
    return text.toLowerCase().includes(lastWord) ? fact : deducedFrom(path, fact);
  },

  implemented(fact, { path, text }) {
    const isAllComments = text !== "" && text.trim() === "";
    if (isAllComments) return "not_borne_out";
    // That a document claims a feature does not show how far it is built.
    return roleOf(path) === "docs" ? deducedFrom(path, fact) : fact;
  },

  unplanned_changes: (fact, _file, scan) => unplannedChange(fact, scan),

  divergences: (fact, _file, scan) => divergence(fact, scan),

  load_bearing(fact, _file, scan) {
    if (!scan.graph?.load_bearing.some(({ path }) => path === fact.path)) return "not_a_candidate";
    return fact.role === undefined ? "incomplete" : fact;
  },
};

function standingIn(source: string, fact: Fact): Fact {
  return { ...fact, source, inferred_from: undefined };
}

function deducedFrom(path: string, fact: Fact): Fact {
  return { ...fact, source: undefined, inferred_from: path };
}

/** Registries such as PyPI take either case and either dash. */
function packageName(text: string): string {
  return text.toLowerCase().replaceAll("_", "-");
}

/** "github.com/lib/pq" is also known as "lib/pq" and "pq". */
function shortNames(name: string): string[] {
  const unversioned = name.replace(/\/v\d+$/, "");
  const tails = [...unversioned.matchAll(/[/:]/g)].map(({ index }) => unversioned.slice(index + 1));
  return [name, unversioned, ...tails];
}
