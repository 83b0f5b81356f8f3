import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import { useState } from "react";
import { api } from "../api/client.ts";
import { isUnderWay, useResource } from "../api/queries.ts";
import { Unread } from "../check/unread.tsx";
import { Measured } from "../ui/badge.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { JobFailure, LiveSteps } from "../ui/steps.tsx";
import { TracePicture } from "./picture.tsx";

interface TraceDialogProps {
  checkId: string;
  /** The citation's names, the likeliest first, and its file. */
  names: string[];
  path: string;
  onClose: () => void;
}

export function TraceDialog({ checkId, names, path, onClose }: TraceDialogProps) {
  const [subject, setSubject] = useState(names[0] ?? path);
  // Asking twice gives the same trace, so this POST can be read like a query.
  const started = useQuery({
    queryKey: ["trace", checkId, subject],
    queryFn: () => api.post("/checks/{id}/traces", { id: checkId, body: { subject } }),
    staleTime: "static",
  });

  return (
    <Dialog
      large
      title="Trace"
      description="Follow one thing from what people see down to what is stored."
      onClose={onClose}
    >
      <div role="group" aria-label="What to trace" className="mb-4 flex flex-wrap gap-1.5">
        {[...names, path].map((each) => (
          <button
            key={each}
            type="button"
            aria-pressed={each === subject}
            onClick={() => setSubject(each)}
            className="min-h-6 rounded-md border px-2 text-left font-mono text-xs wrap-anywhere text-soft hover:bg-hover aria-pressed:border-accent/40 aria-pressed:bg-accent-wash aria-pressed:text-accent"
          >
            {each}
          </button>
        ))}
      </div>
      <Loaded query={started} what="the trace">
        {({ id }) => <Traced key={id} id={id} onRetry={() => void started.refetch()} />}
      </Loaded>
    </Dialog>
  );
}

function Traced({ id, onRetry }: { id: string; onRetry: () => void }) {
  return (
    <Loaded query={useResource("/traces/{id}", { id }, isUnderWay)} what="the trace">
      {(trace) => {
        const { picture, check_id, citation_links } = trace;
        if (isUnderWay(trace)) return <LiveSteps title="Tracing" job={trace} />;
        if (!picture)
          return (
            <div className="space-y-2">
              <JobFailure what="The trace" job={trace} />
              {trace.error?.code !== "code_changed" && <Button onClick={onRetry}>Try again</Button>}
            </div>
          );
        if (picture.layers.length === 0)
          return (
            <div className="space-y-1.5 text-xs text-soft">
              <Empty icon={SearchX} title="Nothing to draw">
                No layer has it, in the code that was searched. Choose another name above.
              </Empty>
              <Unread {...picture} />
            </div>
          );
        return (
          <>
            <p className="mb-2 flex flex-wrap items-center gap-2 text-soft">
              {picture.headline} <Measured />
            </p>
            <TracePicture
              picture={picture}
              source={{ route: "/checks/{id}/file", id: check_id, links: citation_links }}
            />
          </>
        );
      }}
    </Loaded>
  );
}
