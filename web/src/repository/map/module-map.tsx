import { ArrowLeft, ZoomIn } from "lucide-react";
import { useMemo, useState } from "react";
import { FileLink } from "../../code/file-link.tsx";
import { Measured, Opinion } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { Card, Section } from "../../ui/layout.tsx";
import { counted, formatNumber } from "../../ui/phrases.ts";
import { Path, Prose } from "../../ui/prose.tsx";
import type { Report } from "../report.ts";
import { fileLinks, fileTiles, type Graph, moduleLinks, moduleOf, moduleTiles } from "./tiles.ts";
import { Treemap, nameOf, DIRECTIONS } from "./treemap.tsx";

const MAX_FILES = 36;

export function ModuleMap({ scan: { graph }, ...rest }: Report) {
  const first = graph?.modules.items[0];
  if (!graph || !first)
    return (
      <Section
        title="Modules"
        mark={<Measured />}
        description="There is no code here in a language whose imports Groundplan can follow."
      />
    );
  return <Explorer graph={graph} first={first.path} {...rest} />;
}

/** Select a module to see its imports, open it to see its files, and follow a file's imports anywhere. */
function Explorer({
  graph,
  first,
  review,
  urlOf,
}: Omit<Report, "scan"> & { graph: Graph; first: string }) {
  const [{ module, file }, setPlace] = useState<{ module: string; file?: string }>({
    module: first,
  });
  const files = useMemo(() => fileTiles(graph, module), [graph, module]);
  const tiles = file
    ? files.filter(({ path }, rank) => rank < MAX_FILES || path === file)
    : moduleTiles(graph);
  const links = file ? fileLinks(graph, file) : moduleLinks(graph, module);
  const selected = file ?? module;
  const size = graph.modules.items.find(({ path }) => path === module);
  const unshown = file ? files.length - tiles.length : graph.modules.cut;
  const purpose =
    review?.load_bearing?.find(({ path }) => path === selected)?.role ??
    review?.layout?.find(({ path }) => path.replace(/\/$/, "") === selected)?.purpose;

  const select = (path: string) =>
    setPlace(file ? { module: moduleOf(graph, path) ?? module, file: path } : { module: path });
  const open = () => setPlace({ module, file: files[0]?.path });

  return (
    <Section
      title="Modules"
      mark={<Measured />}
      description={
        (file
          ? `The files of ${nameOf(module)}. The larger, the more files import it.`
          : "Select a module to see what it imports and what imports it. The larger, the more lines it has.") +
        (unshown > 0 ? ` ${formatNumber(unshown)} smaller ones are not drawn.` : "")
      }
    >
      <Card className="grid overflow-hidden lg:grid-cols-[minmax(0,1fr)_19rem]">
        <div className="bg-sunken">
          <Treemap
            tiles={tiles}
            selected={selected}
            links={links}
            onSelect={select}
            onOpen={file ? undefined : open}
          />
        </div>
        <div className="relative max-lg:border-t lg:border-l">
          <div className="space-y-4 overflow-y-auto p-3.5 max-lg:max-h-96 lg:absolute lg:inset-0">
            <div className="space-y-2">
              <h3 aria-live="polite" className="font-semibold">
                <FileLink path={nameOf(selected)} url={file && urlOf(file)} />
              </h3>
              {!file && size && (
                <p className="-mt-1.5 text-xs text-faint">
                  {counted(size.files, "file")}, {counted(size.lines, "line")}
                </p>
              )}
              {purpose && (
                <p className="text-soft">
                  <Opinion />{" "}
                  <span className="mt-1 block">
                    <Prose>{purpose}</Prose>
                  </span>
                </p>
              )}
              {files.length > 0 && (
                <Button
                  size="small"
                  icon={file ? ArrowLeft : ZoomIn}
                  onClick={file ? () => setPlace({ module }) : open}
                >
                  {file ? "All modules" : "Open its files"}
                </Button>
              )}
            </div>
            {DIRECTIONS.map((direction) => (
              <LinkList
                key={direction.key}
                direction={direction}
                counts={links[direction.key]}
                isCounted={!file}
                onSelect={select}
              />
            ))}
          </div>
        </div>
      </Card>
    </Section>
  );
}

interface LinkListProps {
  direction: (typeof DIRECTIONS)[number];
  counts: Map<string, number>;
  isCounted: boolean;
  onSelect: (path: string) => void;
}

function LinkList({
  direction: { title, Icon, colour },
  counts,
  isCounted,
  onSelect,
}: LinkListProps) {
  return (
    <div>
      <h4 className={`mb-1 flex items-center gap-1 text-xs font-semibold ${colour}`}>
        <Icon className="size-3.5" /> {title}
      </h4>
      {counts.size === 0 && <p className="text-xs text-faint">Nothing in this repository.</p>}
      <ul aria-label={title} className="-mx-1.5">
        {[...counts]
          .toSorted(([, a], [, b]) => b - a)
          .map(([path, count]) => (
            <li key={path}>
              <button
                type="button"
                onClick={() => onSelect(path)}
                className="flex min-h-6 w-full items-center justify-between gap-2 rounded-sm px-1.5 text-left hover:bg-hover"
              >
                <Path>{nameOf(path)}</Path>
                {isCounted && (
                  <span
                    title={counted(count, "import")}
                    className="text-xs text-faint tabular-nums"
                  >
                    {formatNumber(count)}
                  </span>
                )}
              </button>
            </li>
          ))}
      </ul>
    </div>
  );
}
