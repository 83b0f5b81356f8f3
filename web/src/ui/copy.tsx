import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { Button } from "./button.tsx";

const LABELS = { copied: "Copied", refused: "Select it and copy" };

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }) {
  const [outcome, setOutcome] = useState<keyof typeof LABELS>();
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(undefined), 2000);
    return () => clearTimeout(timer);
  }, [outcome]);

  // A page served over plain HTTP to another machine has no clipboard.
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("copied");
    } catch {
      setOutcome("refused");
    }
  }

  return (
    <Button icon={outcome === "copied" ? Check : Copy} onClick={() => void copy()}>
      <span aria-live="polite">{outcome ? LABELS[outcome] : label}</span>
    </Button>
  );
}

/** A link or a token that is shown once. */
export function CopyField({ label, value }: { label: string; value: string }) {
  return (
    <div className="flex gap-2">
      <input
        readOnly
        aria-label={label}
        value={value}
        onFocus={({ target }) => target.select()}
        className="control h-8 font-mono sm:text-xs"
      />
      <CopyButton text={value} />
    </div>
  );
}
