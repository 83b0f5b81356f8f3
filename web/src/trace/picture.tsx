import { clsx } from "clsx";
import { useState } from "react";
import type { Picture } from "#api";
import { Unread } from "../check/unread.tsx";
import { CitationList, type Source } from "../code/citation-list.tsx";
import { Chevron, Disclosure } from "../ui/layout.tsx";
import { BANDS, type Layer, LAYERS } from "./layers.ts";

/** A trace as a stack of layers. Every layer is drawn, so that the empty ones show. */
export function TracePicture({ picture, source }: { picture: Picture; source: Source }) {
  const { layers, notes, could_not_look, unsearched = [] } = picture;
  const hasBlindSpots = could_not_look.length + unsearched.length > 0;
  return (
    <div className="@container space-y-2">
      <ol className="space-y-1.5">
        {BANDS.map((band) => (
          <li key={band.title} className="gap-3 @xl:flex">
            <p className="w-26 shrink-0 py-0.5 text-xs text-faint @xl:pt-2 @xl:text-right">
              {band.title}
            </p>
            <ul className="min-w-0 flex-1 divide-y overflow-hidden rounded-md border">
              {band.layers.map((name) => {
                const layer = layers.find((each) => each.name === name);
                return layer ? (
                  <FilledLayer key={name} layer={layer} source={source} />
                ) : (
                  <li key={name} className={clsx(ROW, "bg-sunken text-faint")}>
                    <LayerName name={name} isEmpty />
                    <span className="text-xs">
                      {hasBlindSpots ? "Nothing in what was read" : "Nothing by this name"}
                    </span>
                  </li>
                );
              })}
            </ul>
          </li>
        ))}
      </ol>
      <div className="space-y-1.5 text-xs text-soft empty:hidden @xl:pl-29">
        {hasBlindSpots && (
          <Disclosure summary="Some code was not read, so an empty layer may still have it">
            <div className="space-y-1">
              <Unread {...picture} />
            </div>
          </Disclosure>
        )}
        {notes.map(({ title, items }) => (
          <Disclosure key={title} summary={title}>
            <ul className="space-y-0.5 font-mono wrap-anywhere">
              {items.map((item) => (
                <li key={item}>{item}</li>
              ))}
            </ul>
          </Disclosure>
        ))}
      </div>
    </div>
  );
}

const ROW = "flex w-full items-center gap-2 px-2 py-1 text-left";

function LayerName({ name, isEmpty }: { name: Layer["name"]; isEmpty?: boolean }) {
  const { title, icon: Icon } = LAYERS[name];
  return (
    <span className="flex w-24 shrink-0 items-center gap-2">
      <span
        className={clsx(
          "grid size-5.5 place-items-center rounded-sm",
          isEmpty ? "border border-dashed border-edge" : "bg-accent-wash text-accent",
        )}
      >
        <Icon className="size-3.5" />
      </span>
      <span className={clsx(!isEmpty && "font-medium")}>{title}</span>
    </span>
  );
}

function FilledLayer({ layer, source }: { layer: Layer; source: Source }) {
  const { name, label, shown, rest } = layer;
  const [isOpen, setOpen] = useState(false);
  const [best] = shown;
  return (
    <li>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className={clsx(ROW, "min-h-8 -outline-offset-2 hover:bg-hover")}
      >
        <LayerName name={name} />
        <span className="min-w-0 flex-1 text-xs text-soft @lg:w-38 @lg:flex-none">
          {LAYERS[name].about}
        </span>
        <span
          className={clsx(
            "w-0 flex-1 truncate @max-lg:hidden",
            !label && "font-mono text-xs text-faint",
          )}
        >
          {label ? `“${label}”` : (best?.quote ?? rest)}
        </span>
        <Chevron isOpen={isOpen} />
      </button>
      {isOpen && (
        <div className="space-y-1.5 px-2 pt-0.5 pb-2">
          <CitationList citations={shown} source={source} openFirst />
          {rest && <p className="text-xs wrap-anywhere text-soft">{best ? `And ${rest}` : rest}</p>}
        </div>
      )}
    </li>
  );
}
