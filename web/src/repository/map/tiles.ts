import { hierarchy, treemap, treemapSquarify } from "d3-hierarchy";
import { counted } from "../../ui/phrases.ts";
import type { Scan } from "../report.ts";

// The map is a treemap, with a tile for each module or, inside a module, for each file.

export type Graph = NonNullable<Scan["graph"]>;

export interface Tile {
  path: string;
  weight: number;
  caption: string;
}

/** By path, how many imports run each way. */
export interface Links {
  imports: Map<string, number>;
  importedBy: Map<string, number>;
}

/** A tile's weight is the square root of its lines, as the largest module would otherwise leave the rest no space for a name. */
export function moduleTiles({ modules }: Graph): Tile[] {
  return modules.items.map(({ path, lines }) => ({
    path,
    weight: Math.sqrt(lines + 1),
    caption: counted(lines, "line"),
  }));
}

export function moduleLinks({ modules: { items } }: Graph, path: string): Links {
  const outward = Object.entries(items.find((module) => module.path === path)?.imports ?? {});
  const inward = items.flatMap((other) =>
    Object.entries(other.imports).flatMap(([to, count]): [string, number][] =>
      to === path ? [[other.path, count]] : [],
    ),
  );
  return { imports: new Map(outward), importedBy: new Map(inward) };
}

/** The deepest module above the file. */
export function moduleOf({ modules }: Graph, file: string) {
  return modules.items
    .map(({ path }) => path)
    .filter((path) => path === "." || file.startsWith(`${path}/`))
    .toSorted((a, b) => Number(a === ".") - Number(b === ".") || b.length - a.length)[0];
}

/** A module's files that import or are imported, the most imported first. */
export function fileTiles(graph: Graph, module: string): Tile[] {
  const fanIn = new Map<string, number>();
  for (const [from, to] of graph.edges ?? []) {
    fanIn.set(from, fanIn.get(from) ?? 0);
    fanIn.set(to, (fanIn.get(to) ?? 0) + 1);
  }
  return [...fanIn]
    .filter(([path]) => moduleOf(graph, path) === module)
    .toSorted(([, a], [, b]) => b - a)
    .map(([path, count]) => ({
      path,
      weight: Math.sqrt(count + 2),
      caption: counted(count, "importer"),
    }));
}

export function fileLinks({ edges = [] }: Graph, path: string): Links {
  return {
    imports: new Map(edges.filter(([from]) => from === path).map(([, to]) => [to, 1])),
    importedBy: new Map(edges.filter(([, to]) => to === path).map(([from]) => [from, 1])),
  };
}

/** Each tile's box, in pixels. None is under a quarter of the largest, so that its name fits. */
export function layOut(tiles: Tile[], width: number, height: number) {
  const least = Math.max(...tiles.map(({ weight }) => weight)) / 4;
  const children = tiles.toSorted((a, b) => b.weight - a.weight).map((tile) => ({ tile }));
  const root = hierarchy<{ tile?: Tile; children?: { tile: Tile }[] }>({ children }).sum(
    ({ tile }) => (tile ? Math.max(least, tile.weight) : 0),
  );

  // Names are wider than they are tall, so squares are laid out in a narrower area and stretched.
  const stretch = 2;
  const plan = treemap<typeof root.data>()
    .tile(treemapSquarify.ratio(1))
    .size([width / stretch, height])(root);
  return plan.leaves().flatMap(({ data: { tile }, x0, x1, y0, y1 }) =>
    tile
      ? [
          {
            tile,
            box: { left: x0 * stretch, top: y0, width: (x1 - x0) * stretch, height: y1 - y0 },
          },
        ]
      : [],
  );
}
