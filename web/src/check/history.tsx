import { Undo2 } from "lucide-react";
import type { Check } from "#api";
import { FileLink, isWebAddress } from "../code/file-link.tsx";
import { Badge, Measured } from "../ui/badge.tsx";
import { Disclosure, Section } from "../ui/layout.tsx";
import { Prose } from "../ui/prose.tsx";
import type { FinishedCheck } from "./finished.ts";

type Entry = Check["history"][number];

function isTakenOut({ kind }: Entry) {
  return kind === "reverted" || kind === "removed";
}

/** What was reverted or removed can change the decision, so it stands apart from the rest of history. */
export function TakenOut({ check }: { check: Check }) {
  const entries = check.history.filter(isTakenOut);
  if (entries.length === 0) return null;
  return (
    <Section
      level={3}
      title="Something like this was taken out before"
      mark={<Measured>Measured from git</Measured>}
      description="Find out whether the reason still holds before you plan it."
      className="bg-warn-wash/50"
    >
      <Entries entries={entries} />
    </Section>
  );
}

export function PastChanges({ check, result: { history_gap } }: FinishedCheck) {
  const entries = check.history.filter((entry) => !isTakenOut(entry));
  if (entries.length === 0 && !history_gap) return null;
  const hasPrecedent = entries.some(({ checklist }) => checklist);
  return (
    <Section
      level={3}
      title="History"
      mark={<Measured>Measured from git</Measured>}
      description={
        hasPrecedent && "A precedent made the same kind of change. Use its files as a checklist."
      }
    >
      {entries.length > 0 && <Entries entries={entries} />}
      {history_gap && (
        <p className="mt-2 text-xs text-soft">
          <Prose>{history_gap}</Prose>
        </p>
      )}
    </Section>
  );
}

function Entries({ entries }: { entries: Entry[] }) {
  return (
    <ul className="space-y-2.5">
      {entries.map((entry) => (
        <li key={entry.kind + entry.commit} className="gap-2 sm:flex">
          <span className="flex w-24 shrink-0 max-sm:mb-1">
            <Badge {...(isTakenOut(entry) && { tone: "warn", icon: Undo2 })}>{entry.label}</Badge>
          </span>
          <div className="min-w-0 flex-1 space-y-1">
            <p className="flex flex-wrap items-baseline justify-between gap-x-3">
              <span className="min-w-0 flex-1 basis-72">
                <Prose>{entry.subject}</Prose>
              </span>
              <Commit {...entry} />
            </p>
            {entry.reason && (
              <blockquote className="border-l-2 border-warn/50 pl-2.5 text-soft">
                <Prose>{entry.reason}</Prose>
              </blockquote>
            )}
            {entry.checklist && <Checklist {...entry.checklist} />}
          </div>
        </li>
      ))}
    </ul>
  );
}

function Commit({ commit, date, url }: Entry) {
  return (
    <span className="flex gap-2 text-xs text-faint tabular-nums">
      {isWebAddress(url) ? (
        <a href={url} target="_blank" rel="noreferrer" className="link font-mono">
          {commit}
        </a>
      ) : (
        <span className="font-mono">{commit}</span>
      )}
      <time>{date}</time>
    </span>
  );
}

function Checklist({ heading, items }: NonNullable<Entry["checklist"]>) {
  if (items.length === 0) return <p className="text-xs text-soft">{heading}</p>;
  return (
    <div className="text-xs">
      <Disclosure summary={heading}>
        <ul className="space-y-0.5">
          {items.map(({ path, note, url }) => (
            <li key={path}>
              <FileLink path={path} url={url} /> <span className="ml-1 text-soft">{note}</span>
            </li>
          ))}
        </ul>
      </Disclosure>
    </div>
  );
}
