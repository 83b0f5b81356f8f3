import { clsx } from "clsx";
import { Check, CircleX, MapPin } from "lucide-react";
import type { Turn, TurnEntry } from "#api";
import { Citations } from "../code/citations.tsx";
import { Measured } from "../ui/badge.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { counted } from "../ui/phrases.ts";
import { Prose } from "../ui/prose.tsx";

type ReplyEntry = Extract<TurnEntry, { type: "reply" }>;

const MARKS = {
  unverified: { icon: CircleX, label: "Not verified", look: "bg-bad-wash text-bad" },
  verified: { icon: Check, label: "Quote found", look: "bg-measured-wash text-measured" },
  located: { icon: MapPin, label: "The lines exist", look: "bg-hover" },
};

/** What the model said, with each place that it names marked, and then those places in the code. */
export function Reply({ reply: { text, citations }, turn }: { reply: ReplyEntry; turn: Turn }) {
  const found = citations.filter((citation) => citation.status !== "unverified");
  const unverified = citations.filter((citation) => citation.status === "unverified");
  const quotes = found.filter(({ status }) => status === "verified").length;

  function marked(span: string) {
    const status = [...unverified, ...found].find(({ written }) => written === span)?.status;
    if (!status) return undefined;
    const { icon: Icon, label, look } = MARKS[status];
    return (
      <code
        title={label}
        className={clsx("inline-block rounded-sm px-1 text-[0.9em]/4.5 wrap-anywhere", look)}
      >
        <Icon role="img" aria-label={label} className="mr-1 inline size-3 align-[-1px]" />
        {span}
      </code>
    );
  }

  return (
    <div className="space-y-3">
      <div className="text-base">
        <Markdown code={marked}>{text}</Markdown>
      </div>
      {found.length > 0 && (
        <div className="space-y-1.5">
          <p className="flex flex-wrap items-center gap-2 text-xs text-faint">
            {quotes > 0 && <Measured>{counted(quotes, "quote")} found in the code</Measured>}
            {found.length > quotes &&
              `${counted(found.length - quotes, "place")} named without a quote`}
          </p>
          <Citations
            citations={found}
            source={{ route: "/turns/{id}/file", id: turn.id, links: turn.citation_links }}
          />
        </div>
      )}
      {unverified.length > 0 && (
        <ul
          aria-label="Not verified"
          className="space-y-1 rounded-md border border-dashed border-edge px-2.5 py-2"
        >
          {unverified.map(({ problem }, index) => (
            <li key={index} className="flex gap-2 text-soft">
              <CircleX className="mt-0.5 text-bad" />
              <span className="min-w-0">
                <span className="font-medium text-ink">Not verified:</span> <Prose>{problem}</Prose>
                .
              </span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
