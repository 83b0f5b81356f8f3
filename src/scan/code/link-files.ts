import { groupBy, remembered } from "../../base/lists.ts";
import type { FileFacts } from "../../code/languages/facts.ts";
import type { Linker } from "../../code/languages/language.ts";
import { dialectOf } from "../../code/languages/table.ts";
import { presenceOf } from "../../code/repo/paths.ts";
import { roleOf } from "../../code/repo/role.ts";
import type { Snapshot } from "../../code/repo/snapshot.ts";
import { isHidden } from "../../code/repo/unread.ts";
import { nameOf } from "../places.ts";
import type { CodeMeasure, ExternalPackage } from "./code-measure.ts";
import type { Selected } from "./select.ts";

export interface Parsed extends Selected {
  facts: FileFacts;
}

type Graph = Pick<CodeMeasure, "edges" | "typeEdges" | "external" | "unresolved">;

/** Resolves what each file imports and names. `parsed` is in order of path, and so is the result. */
export async function linkFiles(
  snapshot: Snapshot,
  parsed: readonly Parsed[],
): Promise<Graph & { isSettled: boolean }> {
  const paths = new Set([...snapshot.files, ...snapshot.unread].map(({ path }) => path));
  const hidden = new Set(snapshot.unread.filter(isHidden).map(({ path }) => path));
  const isNode = askedOnce(
    (path) => dialectOf(path) !== undefined && !hidden.has(path) && roleOf(path) !== "test",
  );
  const couldNotLook = askedOnce((path) => presenceOf(snapshot, path) === "unknown");
  const byName = groupBy(paths, nameOf);
  let isSettled = true;

  async function settingsFor(linker: Linker): Promise<Map<string, string>> {
    const settings = new Map<string, string>();
    let wanted = snapshot.files
      .map(({ path }) => path)
      .filter((path) => linker.settings?.test(path) && !/^(?:test|vendored)$/.test(roleOf(path)));
    while (wanted.length > 0) {
      const texts = await snapshot.read(wanted, () => (isSettled = false));
      const named = wanted.flatMap((path) => {
        const text = texts.get(path);
        if (typeof text !== "string") return [];
        settings.set(path, text);
        return linker.settingsNamedIn?.(path, text, (name) => byName.get(name) ?? []) ?? [];
      });
      wanted = [...new Set(named)].filter((path) => paths.has(path) && !settings.has(path));
    }
    return settings;
  }

  const linking = new Map(
    await Promise.all(
      Array.from(new Set(parsed.map(({ language }) => language.linker)), async (linker) => {
        const own = parsed.filter(({ language }) => language.linker === linker);
        const files = new Map(own.map(({ path, facts }) => [path, facts]));
        return [
          linker,
          linker.prepare({ paths, files, settings: await settingsFor(linker) }),
        ] as const;
      }),
    ),
  );

  const edges: Graph["edges"] = [];
  const typeEdges: Graph["typeEdges"] = [];
  const unresolved: Graph["unresolved"] = [];
  const external = new Map<string, ExternalPackage>();
  for (const { path: from, facts, language, isTargetOnly } of parsed) {
    if (isTargetOnly) continue;
    const { ecosystem } = language.linker;
    const isLoaded = new Map<string, boolean>();
    const [packages, specifiers] = [new Set<string>(), new Set<string>()];
    for (const link of linking.get(language.linker)!(from, facts)) {
      if ("file" in link) isLoaded.set(link.file, isLoaded.get(link.file) || !link.isTypeOnly);
      else if ("outside" in link) packages.add(link.outside);
      else if (link.expectedAt === undefined || !couldNotLook(link.expectedAt))
        specifiers.add(link.unresolved);
    }
    for (const to of [...isLoaded.keys()].toSorted()) {
      if (to === from || !isNode(to)) continue;
      edges.push([from, to]);
      if (!isLoaded.get(to)) typeEdges.push([from, to]);
    }
    for (const specifier of [...specifiers].toSorted()) unresolved.push({ from, specifier });
    for (const name of packages) {
      const key = `${ecosystem} ${name}`;
      if (!external.has(key)) external.set(key, { name, ecosystem, importers: [] });
      external.get(key)!.importers.push(from);
    }
  }
  return {
    edges,
    typeEdges,
    external: [...external.keys()].toSorted().map((key) => external.get(key)!),
    unresolved,
    isSettled,
  };
}

function askedOnce(ask: (path: string) => boolean): (path: string) => boolean {
  const answers = new Map<string, boolean>();
  return (path) => remembered(answers, path, () => ask(path));
}
