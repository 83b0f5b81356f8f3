import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "../ui/button.tsx";
import { Textarea } from "../ui/field.tsx";

interface LinesProps {
  label: string;
  hint?: string;
  value: string[];
  readOnly?: boolean;
  onChange: (entries: string[]) => void;
}

/** Edits a list of sentences as text, one on each line. */
export function Lines({ value, onChange, hint = "One a line.", ...rest }: LinesProps) {
  const [typed, setTyped] = useState("");
  // What is being typed has spaces and empty lines that the list does not keep.
  const shown = value.join("\n");
  return (
    <Textarea
      {...rest}
      hint={hint}
      value={entriesOf(typed).join("\n") === shown ? typed : shown}
      onChange={({ target }) => {
        setTyped(target.value);
        onChange(entriesOf(target.value));
      }}
    />
  );
}

function entriesOf(text: string) {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

interface EntriesProps<Entry> {
  label: string;
  /** What one is called, such as "item". */
  noun: string;
  value: Entry[];
  blank: Entry;
  ordered?: boolean;
  onChange: (entries: Entry[]) => void;
  children: (entry: Entry, change: (more: Partial<Entry>) => void, name: string) => ReactNode;
}

/** A list whose entries have several fields each. */
export function Entries<Entry>(props: EntriesProps<Entry>) {
  const { label, noun, value, blank, ordered, onChange, children } = props;
  const swap = (at: number, to: number) =>
    onChange(value.with(at, value[to]!).with(to, value[at]!));
  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="font-medium">{label}</legend>
      {value.map((entry, at) => {
        const name = `${noun} ${at + 1}`;
        return (
          <div key={at} className="flex items-start gap-1">
            <div className="flex min-w-0 flex-1 flex-wrap gap-1.5">
              {children(entry, (more) => onChange(value.with(at, { ...entry, ...more })), name)}
            </div>
            {ordered && (
              <>
                <IconButton
                  icon={ArrowUp}
                  label={`Move ${name} up`}
                  className={at === 0 ? "invisible" : undefined}
                  onClick={() => swap(at, at - 1)}
                />
                <IconButton
                  icon={ArrowDown}
                  label={`Move ${name} down`}
                  className={at === value.length - 1 ? "invisible" : undefined}
                  onClick={() => swap(at, at + 1)}
                />
              </>
            )}
            <IconButton
              icon={X}
              label={`Remove ${name}`}
              onClick={() => onChange(value.toSpliced(at, 1))}
            />
          </div>
        );
      })}
      <Button size="small" icon={Plus} onClick={() => onChange([...value, blank])}>
        Add {noun}
      </Button>
    </fieldset>
  );
}
