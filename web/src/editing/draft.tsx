import { useState } from "react";
import { useAction } from "../api/queries.ts";
import { Notice } from "../ui/notice.tsx";
import { labelOf } from "../ui/phrases.ts";

interface Editing<Values> {
  /** As the server has them now. */
  current: Values;
  version: number;
  /** Gets only the fields that were changed here, so two people can edit different ones at once. */
  send: (change: Partial<Values> & { version: number }, all: Values) => Promise<unknown>;
  onDone?: () => unknown;
}

type TextField<Values> = string &
  { [Field in keyof Values]: Values[Field] extends string ? Field : never }[keyof Values];

/** A form's values. Where someone has saved the same field meanwhile, `conflict` shows their text before it is replaced. */
export function useDraft<Values extends object>({
  current,
  version,
  send,
  onDone,
}: Editing<Values>) {
  const [started, setStarted] = useState(current);
  const [typed, setTyped] = useState<Partial<Values>>({});
  const change: Partial<Values> = {};
  const theirs: [string, unknown][] = [];
  for (const field in typed) {
    if (isSame(typed[field], started[field])) continue;
    change[field] = typed[field];
    if (!isSame(current[field], started[field]) && !isSame(current[field], typed[field]))
      theirs.push([field, current[field]]);
  }

  const values = { ...current, ...typed };
  const save = useAction(
    () => send({ ...change, version }, values),
    () => {
      setStarted(values);
      setTyped({});
      return onDone?.();
    },
  );
  const hasConflict = theirs.length > 0 && !save.isPending;
  function set(more: Partial<Values>) {
    // Each field is compared with the value that it had when it was first edited.
    const touched: Partial<Values> = {};
    for (const field in typed) touched[field] = started[field];
    setStarted({ ...current, ...touched });
    setTyped({ ...typed, ...more });
  }

  return {
    values,
    isSaved: save.isSuccess && Object.keys(typed).length === 0,
    set,
    /** The props of a text box that edits one field. */
    text: <Field extends TextField<Values>>(field: Field) => ({
      label: labelOf(field),
      value: values[field],
      onChange: ({ target }: { target: { value: string } }) =>
        set({ ...typed, [field]: target.value }),
    }),
    conflict: hasConflict && <Conflict theirs={theirs} />,
    form: {
      submit: hasConflict ? "Replace with mine" : "Save",
      status: { isPending: save.isPending, error: hasConflict ? null : save.error },
      onSubmit: () => save.mutate(),
    },
  };
}

function Conflict({ theirs }: { theirs: [string, unknown][] }) {
  return (
    <Notice tone="warn" title="Someone saved this while you were editing. It now reads:">
      {theirs.map(([field, value]) => (
        <p key={field} className="mt-1 whitespace-pre-wrap">
          <span className="font-medium text-ink">{labelOf(field)}: </span>
          {wordsOf(value).join("\n") || "nothing"}
        </p>
      ))}
    </Notice>
  );
}

function wordsOf(value: unknown): string[] {
  if (value instanceof Object) return Object.values(value).flatMap(wordsOf);
  return typeof value === "string" || typeof value === "number" ? [String(value)] : [];
}

function isSame(a: unknown, b: unknown) {
  return JSON.stringify(a) === JSON.stringify(b);
}
