import { Layers } from "lucide-react";
import { useState } from "react";
import type { Check } from "#api";
import { TraceDialog } from "../trace/trace-dialog.tsx";
import { BAR_ACTION, type Citation, CitationList, keyOf, type Source } from "./citation-list.tsx";

interface CitationsProps {
  citations: readonly Citation[];
  /** The check that made them. Without it there is only the quote: no lines around it, link or trace. */
  check?: Check | null;
  /** For citations that come from a conversation. */
  source?: Source;
  openFirst?: boolean;
}

/** Citations that expand to show their lines. A check's can also be traced. */
export function Citations({ check, ...list }: CitationsProps) {
  if (!check) return <CitationList {...list} />;
  return (
    <CitationList
      {...list}
      source={sourceOf(check)}
      renderAction={(citation) => <TraceButton check={check} citation={citation} />}
    />
  );
}

export function sourceOf({ id, citation_links }: Check): Source {
  return { route: "/checks/{id}/file", id, links: citation_links };
}

function TraceButton({ check, citation }: { check: Check; citation: Citation }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-label={`Trace from ${citation.path}:${citation.start}`}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
        className={BAR_ACTION}
      >
        <Layers className="size-3.5" />
        <span className="max-sm:hidden">Trace</span>
      </button>
      {isOpen && (
        <TraceDialog
          checkId={check.id}
          names={check.citation_names[keyOf(citation)] ?? []}
          path={citation.path}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
