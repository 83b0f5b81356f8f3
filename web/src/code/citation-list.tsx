import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ArrowUpRight, UnfoldVertical } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { CheckResult } from "#api";
import { resource } from "../api/queries.ts";
import { Button } from "../ui/button.tsx";
import { Chevron } from "../ui/layout.tsx";
import { Path } from "../ui/prose.tsx";
import { CodeLines } from "./code-lines.tsx";
import { isWebAddress } from "./file-link.tsx";

export type Citation = CheckResult["exists"][number]["citations"][number];

/** Where the API has the cited files, and each citation's page on the host by `path:start-end`. */
export interface Source {
  route: "/checks/{id}/file" | "/turns/{id}/file";
  id: string;
  links: Record<string, string>;
}

interface CitationListProps {
  citations: readonly Citation[];
  /** Without it there is only the quote: no lines around it, and no link. */
  source?: Source;
  openFirst?: boolean;
  /** A button for the end of a citation's bar. */
  renderAction?: (citation: Citation) => ReactNode;
}

/** A list of citations, each of which expands to show its lines. */
export function CitationList({ citations, source, openFirst, renderAction }: CitationListProps) {
  if (citations.length === 0) return null;
  return (
    <ul className="divide-y overflow-hidden rounded-md border">
      {citations.map((citation, index) => (
        <Cited
          key={index}
          citation={citation}
          source={source}
          startsOpen={openFirst && index === 0}
          action={renderAction?.(citation)}
        />
      ))}
    </ul>
  );
}

export function keyOf({ path, start, end }: Citation) {
  return `${path}:${start}-${end}`;
}

export const BAR_ACTION =
  "flex items-center gap-1 self-stretch px-2 text-xs text-faint -outline-offset-2 hover:bg-hover hover:text-ink";

function Cited({
  citation,
  source,
  startsOpen = false,
  action,
}: {
  citation: Citation;
  source?: Source;
  startsOpen?: boolean;
  action?: ReactNode;
}) {
  const { path, start, end, quote } = citation;
  const [isOpen, setOpen] = useState(startsOpen);
  const url = source?.links[keyOf(citation)];

  return (
    <li>
      <div className="flex items-center bg-sunken">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="flex min-h-7.5 min-w-0 flex-1 items-center gap-1.5 px-2 py-1 text-left font-mono text-xs -outline-offset-2 hover:bg-hover"
        >
          <Chevron isOpen={isOpen} />
          <span>
            <Path>{path}</Path>
            <span className="whitespace-nowrap text-accent">
              :{start}
              {end > start && `-${end}`}
            </span>
          </span>
          {!isOpen && (
            <span aria-hidden className="ml-2 w-0 flex-1 truncate text-faint max-sm:hidden">
              {quote.trim().split("\n")[0]}
            </span>
          )}
        </button>
        {action}
        {isWebAddress(url) && (
          <a href={url} target="_blank" rel="noreferrer" className={BAR_ACTION}>
            <span className="max-sm:sr-only">{new URL(url).hostname}</span>
            <span className="sr-only">: {path} at this commit</span>
            <ArrowUpRight className="size-3.5" />
          </a>
        )}
      </div>
      {isOpen && <Passage citation={citation} source={source} />}
    </li>
  );
}

const CONTEXT_LINES = { first: 2, more: 20 };

/** The quote shows at once, and stays if the lines around it fail to load. */
function Passage({ citation, source }: { citation: Citation; source?: Source }) {
  const { path, start, end, quote } = citation;
  const [context, setContext] = useState(CONTEXT_LINES.first);
  const wanted = { start: Math.max(1, start - context), end: end + context };
  const { route = "/checks/{id}/file", id = "" } = source ?? {};
  const {
    data: file,
    error,
    isFetching,
  } = useQuery({
    ...resource(route, { id, query: { path, ...wanted } }),
    enabled: source !== undefined,
    staleTime: "static",
    placeholderData: keepPreviousData,
  });

  const first = file ? Math.max(wanted.start, file.first_line) : start;
  const around = file?.lines.slice(first - file.first_line, wanted.end - file.first_line + 1);
  const hasMore = file && (wanted.start > 1 || wanted.end < file.total_lines);

  return (
    <div className="border-t">
      <CodeLines path={path} text={around?.join("\n") ?? quote} start={first} marked={citation} />
      {error && (
        <p className="border-t px-3 py-1.5 text-xs text-faint">
          {error.message} This is the quote as it was checked.
        </p>
      )}
      {hasMore && (
        <Button
          variant="quiet"
          size="small"
          icon={UnfoldVertical}
          busy={isFetching}
          className="h-6! w-full rounded-none border-t font-normal! -outline-offset-2"
          onClick={() => setContext(context + CONTEXT_LINES.more)}
        >
          More lines
        </Button>
      )}
    </div>
  );
}
