import { clsx } from "clsx";
import { ArrowDownLeft, ArrowUpRight } from "lucide-react";
import { useCallback, useState } from "react";
import { layOut, type Links, type Tile } from "./tiles.ts";

/** The two directions of an import, as both the treemap and the side list show them. */
export const DIRECTIONS = [
  {
    key: "imports",
    title: "Imports",
    ariaLabel: "imported by the selected one",
    Icon: ArrowUpRight,
    colour: "text-accent",
  },
  {
    key: "importedBy",
    title: "Imported by",
    ariaLabel: "imports the selected one",
    Icon: ArrowDownLeft,
    colour: "text-warn",
  },
] as const;

const AREA_PER_TILE = 11_000;

interface TreemapProps {
  tiles: Tile[];
  selected: string;
  links: Links;
  onSelect: (path: string) => void;
  /** Only modules can be opened. */
  onOpen?: (path: string) => void;
}

/** The tiles as buttons. Those linked to the selected one by an import are highlighted. */
export function Treemap({ tiles, selected, links, onSelect, onOpen }: TreemapProps) {
  const [width, setWidth] = useState(0);
  const measure = useCallback((element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const height = Math.max(400, (tiles.length * AREA_PER_TILE) / (width || Infinity));

  return (
    <div ref={measure} className="relative m-1.5" style={{ height }}>
      {width > 0 &&
        layOut(tiles, width, height).map(({ tile: { path, caption }, box }) => {
          const directions = DIRECTIONS.filter(({ key }) => links[key].has(path));
          const cut = path.lastIndexOf("/") + 1;
          const folder = onOpen && path.slice(0, cut);
          return (
            <div key={path} className="absolute p-0.75" style={box}>
              <button
                type="button"
                aria-pressed={path === selected}
                title={`${nameOf(path)}, ${caption}`}
                onClick={() => onSelect(path)}
                onDoubleClick={() => onOpen?.(path)}
                className={clsx(
                  "flex size-full flex-col overflow-hidden rounded-md border px-2 py-1 text-left text-xs transition-colors *:max-w-full *:shrink-0 *:truncate",
                  path === selected
                    ? "border-accent bg-accent-wash ring-1 ring-accent"
                    : directions.length > 0
                      ? "border-faint/70 bg-raised shadow-xs hover:border-accent"
                      : "border-dashed border-edge text-faint hover:border-accent",
                )}
              >
                <span className={clsx("text-faint", box.height < 68 && "sr-only")}>{folder}</span>
                <span className="font-semibold">{nameOf(path.slice(cut))}</span>
                <span className="mt-auto flex w-full gap-1.5 text-faint">
                  <span className="mr-auto truncate">{caption}</span>
                  {directions.map(({ key, ariaLabel, Icon, colour }) => (
                    <span key={key} className={`flex items-center font-medium ${colour}`}>
                      <Icon role="img" aria-label={ariaLabel} className="size-3.5" />
                      {onOpen && box.width > 160 && links[key].get(path)}
                    </span>
                  ))}
                </span>
              </button>
            </div>
          );
        })}
    </div>
  );
}

export function nameOf(path: string) {
  return path === "." ? "(root)" : path;
}
