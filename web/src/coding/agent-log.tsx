import { useQuery } from "@tanstack/react-query";
import { useLayoutEffect, useRef } from "react";
import type { CodingLog, CodingRun } from "#api";
import { api } from "../api/client.ts";
import { isUnderWay, queryClient } from "../api/queries.ts";
import { Loaded } from "../ui/states.tsx";

const MAX_SHOWN = 1_000_000;

/** What the agent prints. It follows the end until the reader scrolls up. */
export function AgentLog({ run }: { run: CodingRun }) {
  const isLive = isUnderWay(run);

  // The key changes when the run ends, so that the last lines are fetched too.
  const queryKey = ["log", run.id, isLive];
  const query = useQuery({
    queryKey,
    async queryFn(): Promise<CodingLog> {
      const had = queryClient.getQueryData<CodingLog>(queryKey);
      const more = await api.get("/coding_runs/{id}/log", {
        id: run.id,
        query: { after: had?.next },
      });
      const text = (had?.text ?? "") + more.text;
      const cut = had?.cut || more.cut || text.length > MAX_SHOWN;
      return { text: text.slice(-MAX_SHOWN), next: more.next, cut };
    },
    placeholderData: (earlier) => earlier,
    refetchInterval: isLive && 1000,
  });
  return (
    <Loaded query={query} what="the log">
      {({ text, cut }) => (
        <ScrollingLog
          text={
            (cut ? "(Earlier lines were dropped.)\n" : "") +
            (text || (isLive ? "Nothing printed yet." : "The agent printed nothing."))
          }
        />
      )}
    </Loaded>
  );
}

function ScrollingLog({ text }: { text: string }) {
  const box = useRef<HTMLPreElement>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  });
  return (
    <pre
      ref={box}
      tabIndex={0}
      role="group"
      aria-label="The agent’s log"
      className="max-h-80 overflow-auto rounded-lg border bg-sunken p-3 text-xs/5 whitespace-pre-wrap text-soft"
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < 24;
      }}
    >
      {text}
    </pre>
  );
}
