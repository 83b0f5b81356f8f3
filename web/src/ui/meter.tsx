import { clsx } from "clsx";
import type { ReactNode } from "react";
import { formatNumber } from "./phrases.ts";

interface MeterProps {
  /** What is counted, such as "requests". */
  label: string;
  used: number;
  limit: number;
  /** Goes at the other end of the line. */
  aside?: ReactNode;
}

/** How much of a limit has been used. */
export function Meter({ label, used, limit, aside }: MeterProps) {
  const share = Math.min(1, used / limit);
  return (
    <div>
      <p className="flex flex-wrap items-baseline justify-between gap-x-4 text-soft tabular-nums">
        <span>
          <span className="font-medium text-ink">{formatNumber(used)}</span> of{" "}
          {formatNumber(limit)} {label}
        </span>
        <span className="text-xs text-faint">{aside}</span>
      </p>
      <div aria-hidden className="mt-1.5 h-1.5 overflow-hidden rounded-full bg-line">
        <div
          style={{ width: `${share * 100}%` }}
          className={clsx("h-full transition-[width]", share < 0.9 ? "bg-primary" : "bg-warn")}
        />
      </div>
    </div>
  );
}
