import { clsx } from "clsx";
import { ChevronRight, Search, Terminal } from "lucide-react";
import type { TurnEntry } from "#api";
import { Spinner } from "../ui/button.tsx";
import { counted } from "../ui/phrases.ts";

type Entry = Exclude<TurnEntry, { type: "reply" }>;

/** A command or a search in one line, which expands to its output. Adjacent ones share a border. */
export function Command({ entry }: { entry: Entry }) {
  const { type, command, output } = entry;
  const Icon = type === "search" ? Search : Terminal;
  return (
    <details className="group overflow-hidden rounded-md border has-[+details]:rounded-b-none [details+&]:-mt-3 [details+&]:rounded-t-none [details+&]:border-t-0">
      <summary className="flex list-none items-start gap-1.5 bg-sunken px-2 py-1.5 text-xs -outline-offset-2 hover:bg-hover [&::-webkit-details-marker]:hidden [&>svg]:mt-0.5 [&>svg]:size-3.5">
        <ChevronRight className="text-faint transition-transform group-open:rotate-90" />
        <Icon
          role="img"
          aria-label={type === "search" ? "Search" : "Command"}
          className="text-faint"
        />
        <code className="min-w-0 flex-1 truncate group-open:whitespace-pre-wrap group-open:wrap-anywhere">
          {command}
        </code>
        {output === null && <Spinner className="text-accent" />}
        <span className={clsx("shrink-0", entry.exit_code ? "text-warn" : "text-faint")}>
          {outcomeOf(entry)}
        </span>
      </summary>
      <pre
        tabIndex={0}
        className="max-h-80 overflow-auto border-t px-3 py-2 text-xs/5 text-soft -outline-offset-2"
      >
        {output ?? "Nothing yet."}
      </pre>
    </details>
  );
}

function outcomeOf({ output, exit_code }: Entry) {
  if (output === null) return "Running";
  if (exit_code === null) return "Did not finish";
  return exit_code === 0 ? counted(output.split("\n").length, "line") : `Exit status ${exit_code}`;
}
